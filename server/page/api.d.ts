// What the page reads from /api. docs/commands.md describes each field.

declare namespace Api {
  type Seat = 1 | 2;
  /** Seat 1's, then seat 2's. */
  type Pair<T> = [T, T];
  type Cell = [row: number, column: number];
  type Game = "morris" | "onitama" | "tribe";
  type Command = { cmd: string; [field: string]: unknown };

  /** A Morris or Onitama action. */
  type Action = { move: string; from?: string; to?: string; remove?: string; card?: string };
  type TribeAction = { move: string; key: string; to?: Cell };
  type Note = { kind: string; points?: string[]; square?: string; master?: boolean; taken?: number; amount?: number };

  interface Morris {
    game: "morris";
    turn: Seat;
    phase: "put" | "move" | "remove";
    side: number;
    points: Record<string, Cell>;
    lines: string[];
    men: Pair<string[]>;
    hand: Pair<number>;
    reach: Record<string, string[] | undefined>;
    legal: Action[];
    last: Action | null;
    notes: Note[];
  }

  type Card = { name: string; stamp: "blue" | "red"; steps: Cell[] };
  interface Onitama {
    game: "onitama";
    turn: Seat;
    size: number;
    temples: Pair<string>;
    pieces: { square: string; seat: Seat; master: boolean; reach: string[] }[];
    hands: Pair<Card[]>;
    spare: Card;
    legal: Action[];
    last: Action | null;
    notes: Note[];
  }

  interface Cave {
    monster: number;
    cell: Cell;
    state: "locked" | "open" | "cleared";
    artifact: boolean;
    strength: number | null;
    key_with: number[];
  }
  interface Tribe {
    game: "tribe";
    turn: 1;
    side: number;
    mode: "explore" | "fight" | "shop" | "over";
    soldier: {
      cell: Cell;
      health: number;
      max_health: number;
      elixirs: number;
      defence: number;
      coins: number;
      keys: number[];
    };
    caves: Cave[];
    spring: { cell: Cell; spent: boolean };
    merchant: { cell: Cell } | null;
    fight: { monster: number; health: number; strength: number } | null;
    menu: TribeAction[];
    legal: TribeAction[];
    last: TribeAction | null;
    notes: Note[];
  }

  type View = Morris | Onitama | Tribe;
  type Result = { winner: Seat | null; reason: string };
  type Terms = { game: Game; variant: string; clock?: string | null; rated?: boolean };
  type Ply = { ply: number; position: string; view: View; messages: string[] };
  type Permissions = { can: string[]; can_named?: string[] };

  interface State extends Terms, Ply, Permissions {
    match: string;
    rev: number;
    turn: Seat | null;
    seats: (string | null)[];
    yours: Seat[];
    connected: boolean[];
    spectators: number;
    watchers: string[];
    clocks_ms: Pair<number> | null;
    ticking: Seat | null;
    result: Result | null;
    outcome: string | null;
    next: string | null;
    offer: { kind: string; from: string } | null;
    tournament: string | null;
    private: boolean;
    invited: string | null;
    owner: string | null;
    actions?: string[];
    free_ms: number;
    claimable_in_ms: Pair<number | null>;
    round_trips_ms: Pair<number | null>;
    lenders: Pair<string | null>;
    rated: boolean;
    ratings: Pair<number | null>;
    rating_changes: Pair<number> | null;
  }

  interface Listing extends Terms {
    match: string;
    seats: (string | null)[];
    ply: number;
    spectators: number;
    rated: boolean;
    ratings: (number | null)[];
  }
  type Seek = Terms & { rated: boolean; name: string; rating: number | null };
  interface Lobby {
    matches: Listing[];
    next: string | null;
    online: string[];
    online_count: number;
    seeks: Seek[];
    tournaments: TournamentInfo[];
  }
  type Challenge = Terms & { match: string; from: string };

  interface Analysis {
    match: string;
    rev: number;
    ply: number;
    turn: Seat;
    value: string;
    advantage: number;
    action: Action | null;
  }

  type Line = Terms & { players: (string | null)[]; outcome: string | null; plies: Ply[]; list: string };
  type Severity = "inaccuracy" | "mistake" | "blunder";
  type Valued = {
    move: string;
    value: string;
    advantage: number;
    severity: Severity | null;
    action: Action;
    line: string[];
  };
  type Explored = { position: string; depth: number; exact: boolean; final: boolean; moves: Valued[] };
  interface Judged {
    ply: number;
    plies: number;
    turn: Seat;
    value: string;
    advantage: number;
    best: string | null;
    action: Action | null;
    played: string | null;
    severity: Severity | null;
    accuracy: Pair<number | null>;
  }
  interface Puzzle extends Terms {
    puzzle: string;
    position: string;
    view: View;
    rating: number;
    status: "right" | "wrong" | "solved" | "shown" | null;
    seat: Seat;
    turns: number;
    plies: Ply[];
    your_rating: number;
    rating_change: number | null;
    origin: { match: string } | null;
  }

  type Step = Omit<Ply, "ply"> & { text: string; task: "read" | "play" | "find" | "wait"; move: string | null };
  type Lesson = Terms & { title: string; steps: Step[] };

  type Tally = { wins: number; draws: number; losses: number };
  type Rating = Tally & { rating: number; deviation: number };
  type Run = { actions: number; match: string | null };
  type Ranking = { game: Game; variant?: string; daily?: boolean };
  type Played = Terms & {
    match: string;
    seats: (string | null)[];
    result: Result;
    ply: number;
    ended: number;
    ruled?: boolean;
  };
  interface Profile {
    name: string;
    records: (Ranking & (Rating | Run))[];
    history: Played[];
    next: string | null;
    head_to_head: (Tally & { name: string })[];
  }

  interface TournamentInfo extends Terms {
    tournament: string;
    title: string;
    organiser: string;
    format: "swiss" | "round_robin";
    stage: "open" | "running" | "finished";
    players: number;
    round: number;
    rounds: number;
  }
  interface Standing {
    name: string;
    points: number;
    buchholz: number;
    sonneborn_berger: number;
    wins: number;
    place: number | null;
    struck?: boolean;
    withdrawn: boolean;
    status?: "away" | "removed";
  }
  type Board = { match: string; seats: string[]; result: Result | null; ruled: boolean; played?: Result | null };
  interface Tournament extends TournamentInfo {
    standings: Standing[];
    pairings: { boards: Board[]; byes: string[] }[];
    winners: string[];
    games: number;
    size: number | null;
    starts_at: number | null;
    paused: boolean;
    cancelled: boolean;
    removed: string[];
    can: string[];
  }

  type GameInfo = { game: Game; title: string; seats: number; variants: { variant: string; title: string }[] };

  /** Each event's fields, by its name. */
  interface Events {
    ok: object;
    welcome: { name: string | null; links?: string[]; public_url?: string };
    ready: object;
    error: { code: string; message: string };
    state: State;
    can: Permissions & { match: string };
    offer: Permissions & { match: string; kind: string | null; from: string | null };
    chat: { match: string; from: string; text: string };
    left: { match: string };
    matches: Lobby;
    history: { match: string; plies: Ply[] };
    analysis: Analysis;
    solving: { percent: number };
    export: { text: string; file?: string; list?: string | null };
    results: { results: Played[] };
    line: Line;
    explored: Explored;
    judged: Judged;
    puzzle: Puzzle;
    cards: { cards: Card[] };
    lesson: Lesson;
    qr: { rows: string[] };
    challenge: Challenge;
    notice: { text: string };
    leaderboard: { rows: ({ name: string } & (Rating | Run))[] };
    profile: Profile;
    tournaments: { tournaments: TournamentInfo[] };
    tournament: Tournament;
    games: { games: GameInfo[]; levels: string[] };
    rules: { title: string; story: string | null; paragraphs: string[] };
    device_code: { name: string; code: string; expires_s: number };
  }
  type Event = { [Name in keyof Events]: Events[Name] & { event: Name; reply?: true } }[keyof Events];
}
