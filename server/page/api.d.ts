// What the page sends to /api, and reads from it. docs/json.md describes each field.
// Written by PARLOR_WRITE_TYPES=1 cargo test --workspace --lib typescript

declare namespace Api {
  type Event = (State | OtherEvent) & { reply?: true; id?: unknown; ignored?: string[] };
  type Events = { [E in Event as E["event"]]: E };
  type Morris = Extract<View, { game: "morris" }>;
  type Onitama = Extract<View, { game: "onitama" }>;
  type Tribe = Extract<View, { game: "tribe" }>;

  type Action = MorrisMove | OnitamaAction | TribeAction;

  type Analysis = { match: Id, rev: number, ply: number, turn: number, value: string, best: string | null, action: Action | null, best_text: string | null, advantage: number,
    /**
     * An expedition's hint, in words.
     */
    text?: string, };

  type Annotated = { mark?: "!" | "?" | "!!" | "??" | "!?" | "?!", comment?: string, ply: number, action: string | null, position: string, board: Array<string>, messages: Array<string>, view: View, };

  type BestRun = { place: number, out_of: number, } & ({ rating: number, deviation: number, wins: number, draws: number, losses: number, }
    | { actions: number, match: Id | null, score?: number, par?: number, });

  type Board = { match: Id, seats: Array<string | null>, score: string | null, remark: string | null, struck: boolean, result: BoardResult | null, ruled: boolean,
    /**
     * Beside a ruling, the game's own result.
     */
    played?: Result, };

  type BoardResult = Result
    | { winner: number | null, reason: string, };

  type Branch = { parent: number, outcome: string | null, mark?: "!" | "?" | "!!" | "??" | "!?" | "?!", comment?: string, ply: number, action: string | null, position: string, board: Array<string>, messages: Array<string>, view: View, };

  type Card = { name: string, stamp: string, steps: Array<[number, number]>, };

  type Cave = { monster: number, cell: [number, number], state: string, artifact: boolean, strength: number | null, key_with: Array<number>, name: string,
    /**
     * `key_with` in words, while the cave is locked.
     */
    key_text: string | null, foe?: Foe, };

  type Command = { cmd: "move", move: string, rev?: number | null, match: string, }
    | { cmd: "join", match: string, }
    | { cmd: "resign", match: string, }
    | { cmd: "abort", match: string, }
    | { cmd: "claim", match: string, }
    | { cmd: "undo", match: string, }
    | { cmd: "reset", match: string, }
    | { cmd: "draw", match: string, }
    | { cmd: "more_time", match: string, }
    | { cmd: "rematch", match: string, }
    | { cmd: "decline", match: string, }
    | { cmd: "seat", seat: number, who: string, match: string, }
    | { cmd: "watch", match: string, }
    | { cmd: "leave", match: string, }
    | { cmd: "export", match: string, }
    | { cmd: "chat", text: string, match: string, }
    | { cmd: "history", from?: number | null, limit?: number | null, match: string, }
    | { cmd: "analyse", from?: number | null, to?: number | null, match: string, }
    | { cmd: "create", seats?: Array<string> | null, daily?: boolean | null, size?: number | null, cards?: Array<string> | null, pool?: Array<string> | null, position?: string | null, seed?: number | null, repetition?: boolean | null, pace_ms?: number | null, private?: boolean | null, game: "morris" | "onitama" | "tribe", variant?: string | null, clock?: string | null, rated?: boolean | null, commentary?: boolean | null, }
    | { cmd: "challenge", name: string, seats?: Array<string> | null, daily?: boolean | null, size?: number | null, cards?: Array<string> | null, pool?: Array<string> | null, position?: string | null, seed?: number | null, repetition?: boolean | null, pace_ms?: number | null, private?: boolean | null, game: "morris" | "onitama" | "tribe", variant?: string | null, clock?: string | null, rated?: boolean | null, commentary?: boolean | null, }
    | { cmd: "quick", game: "morris" | "onitama" | "tribe", variant?: string | null, clock?: string | null, rated?: boolean | null, commentary?: boolean | null, }
    | { cmd: "quick_cancel", }
    | { cmd: "list", limit?: number | null, after?: string | null, follow?: boolean | null, }
    | { cmd: "tv", }
    | { cmd: "turns", }
    | { cmd: "results", }
    | { cmd: "leaderboard", daily?: boolean | null, game?: string | null, variant?: string | null, }
    | { cmd: "profile", name?: string | null, after?: string | null, }
    | { cmd: "device_code", name?: string | null, }
    | { cmd: "notifications", in_view?: boolean | null, }
    | { cmd: "notifications_on", endpoint: string, p256dh: string, auth: string, site?: string | null, }
    | { cmd: "notifications_off", }
    | { cmd: "devices", }
    | { cmd: "device_remove", device: string, }
    | { cmd: "block", name: string, }
    | { cmd: "unblock", name: string, }
    | { cmd: "report", match: string, text?: Text | null, }
    | { cmd: "download", after?: string | null, }
    | { cmd: "erase", name: string, }
    | { cmd: "moderation", }
    | { cmd: "transcript", match: string, }
    | { cmd: "dismiss", match: string, }
    | { cmd: "end", match: string, }
    | { cmd: "kick", name: Text, }
    | { cmd: "mute", name: Text, }
    | { cmd: "unmute", name: Text, }
    | { cmd: "ban", name: Text, }
    | { cmd: "unban", name: Text, }
    | { cmd: "rename", name: string, new: string, }
    | { cmd: "announce", text: Text, }
    | { cmd: "lock", }
    | { cmd: "unlock", }
    | { cmd: "tournaments", }
    | { cmd: "tournament_open", title?: string | null, season?: string | null, format: "round_robin" | "swiss", rounds?: number | null, players?: number | null, games?: number | null, size?: number | null, game: "morris" | "onitama" | "tribe", variant?: string | null, clock?: string | null, rated?: boolean | null, commentary?: boolean | null, }
    | { cmd: "tournament", tournament: string, }
    | { cmd: "tournament_unfollow", tournament: string, }
    | { cmd: "tournament_enter", level?: string | null, tournament: string, }
    | { cmd: "tournament_add", level: string, tournament: string, }
    | { cmd: "tournament_withdraw", tournament: string, }
    | { cmd: "tournament_start", tournament: string, }
    | { cmd: "tournament_cancel", tournament: string, }
    | { cmd: "tournament_result", tournament: string, winner: number | null, match: string, }
    | { cmd: "tournament_remove", tournament: string, name: string, }
    | { cmd: "tournament_readmit", tournament: string, name: string, }
    | { cmd: "tournament_pause", tournament: string, }
    | { cmd: "tournament_resume", tournament: string, }
    | { cmd: "tournament_title", tournament: string, title?: string | null, }
    | { cmd: "tournament_season", tournament: string, season?: string | null, }
    | { cmd: "tournament_again", tournament: string, }
    | { cmd: "season", season: string, }
    | { cmd: "season_export", season: string, }
    | { cmd: "tournament_export", format: string, round?: number | null, tournament: string, }
    | { cmd: "line", match?: string | null, position?: string | null, moves?: Array<string> | null, text?: string | null, study?: string | null, game?: "morris" | "onitama" | "tribe" | null, variant?: string | null, }
    | { cmd: "review", match?: string | null, position?: string | null, moves?: Array<string> | null, text?: string | null, study?: string | null, game?: "morris" | "onitama" | "tribe" | null, variant?: string | null, }
    | { cmd: "explore", position: string, follow?: boolean | null, game: "morris" | "onitama" | "tribe", variant?: string | null, }
    | { cmd: "studies", }
    | { cmd: "study_save", title?: string | null, rev?: number | null, match?: string | null, position?: string | null, moves?: Array<string> | null, text?: string | null, study?: string | null, game?: "morris" | "onitama" | "tribe" | null, variant?: string | null, }
    | { cmd: "study_share", shared?: boolean | null, study: string, }
    | { cmd: "study_delete", study: string, }
    | { cmd: "study_stop", }
    | { cmd: "puzzle", puzzle?: string | null, daily?: boolean | null, missed?: boolean | null, game?: "morris" | "onitama" | "tribe" | null, variant?: string | null, }
    | { cmd: "puzzle_move", move: string, puzzle: string, }
    | { cmd: "puzzle_hint", puzzle: string, }
    | { cmd: "puzzle_solution", puzzle: string, }
    | { cmd: "ping", }
    | { cmd: "qr", text: string, }
    | { cmd: "games", }
    | { cmd: "cards", variant?: string | null, }
    | { cmd: "rules", game: "morris" | "onitama" | "tribe", variant?: string | null, }
    | { cmd: "lesson", game: "morris" | "onitama" | "tribe", variant?: string | null, };

  type Commands = Array<string>;

  type Commentary = { match: Id, ply: number, value: string, advantage: number, text: string, turning_points: Array<TurningPoint>, };

  type Course = { game: "morris" | "onitama" | "tribe",
    /**
     * The variant, for a rating in puzzles.
     */
    puzzles: string | null, title: string, ratings: Array<number>, };

  type Device = { device: Id, current: boolean, online: boolean, added: number | null, seen: number | null, text: string, };

  type Ended = { match: Id, seats: Array<string | null>, result: Result | null, rating_change: number | null, text: string, game: "morris" | "onitama" | "tribe", variant: string, };

  type Expedition = { might: number, stamina: number, max_stamina: number, score: number, par: number, wares: Array<Ware>, };

  type Explored = { position: Text, turn: number, depth: number, exact: boolean, final: boolean, building: number | null, moves: Array<Valued>, game: "morris" | "onitama" | "tribe", variant: string, };

  type Fight = { monster: number, health: number, strength: number, };

  type FightRound = { dealt: number, taken: number,
    /**
     * What becomes of the monster's move.
     */
    reply: "falls" | "stopped" | "made", };

  type Foe = {
    /**
     * The next first.
     */
    moves: Array<MonsterMove>, drops: Array<number>, loot: string | null,
    /**
     * Those two in words.
     */
    spoils: string, };

  type FullTerms = { clock: string | null, rated: boolean, commentary: boolean, game: "morris" | "onitama" | "tribe", variant: string, };

  type GameAndVariant = { game: "morris" | "onitama" | "tribe", variant: string, };

  type GameInfo = { game: "morris" | "onitama" | "tribe", title: string, seats: number, variants: Array<VariantInfo>, };

  type Games = { games: Array<GameInfo>, levels: Array<string>, };

  type Id = string;

  type Judged = { ply: number, plies: number, turn: number, value: string, advantage: number, best: string | null, action: Action | null, best_text: string | null, value_text: string, played: string | null, played_value: string | null, severity: "inaccuracy" | "mistake" | "blunder" | null, accuracy: [number | null, number | null], };

  type Leaderboard = { rows: Array<LeaderboardRow>, } & ({ game: "morris" | "onitama" | "tribe", } | GameAndVariant
    | { daily: boolean, game: "morris" | "onitama" | "tribe", variant: string, });

  type LeaderboardRow = { name: Name, } & ({ rating: number, deviation: number, wins: number, draws: number, losses: number, }
    | { actions: number, match: Id | null, score?: number, par?: number, });

  type Lesson = { title: string, steps: Array<Step>, game: "morris" | "onitama" | "tribe", variant: string, };

  type Letters = Array<string>;

  type LevelScore = { level: string, game: "morris" | "onitama" | "tribe", variant: string, wins: number, draws: number, losses: number, };

  type Line = { players: [Text | null, Text | null], result: Result | null, outcome: string | null, score: string | null, plies: Array<Annotated>, branches: Array<Branch>, title: Text | null, saved: Saved | null, list: string, game: "morris" | "onitama" | "tribe", variant: string, };

  type Listing = { match: Id, seats: Array<string | null>, ply: number, spectators: number, clock: string | null, rated: boolean, commentary: boolean, ratings: Array<number | null>, game: "morris" | "onitama" | "tribe", variant: string, };

  type Lobby = { matches: Array<Listing>, next: string | null, online: Array<Name>, online_count: number, seeks: Array<Seek>, tournaments: Array<TournamentInfo>, };

  type Merchant = { cell: [number, number], };

  type MonsterMove = { kind: string, power: number, text: string, };

  type MorrisFields = { turn: number, phase: "put" | "move" | "remove", side: number, points: Record<string, [number, number]>, lines: Array<string>, men: [Letters, Letters], hand: [number, number], lost: [number, number], reach: Record<string, string[] | undefined>, legal: Array<MorrisMove>, last: MorrisMove | null, };

  type MorrisMove = { move: string, from?: string, to?: string, remove?: string, };

  type Name = string;

  type Note = { "kind": "mill", seat: number, points: Letters, }
    | { "kind": "capture", seat: number, square: string, master: boolean, }
    | { "kind": "hint", monster: number, holders: Array<number>, }
    | { "kind": "cleared", monster: number, }
    | { "kind": "fight", monster: number, health: number, }
    | { "kind": "blow", monster: number, left: number, taken: number, }
    | { "kind": "kill", monster: number, keys: Array<number>, coin: boolean, }
    | { "kind": "escape", monster: number, }
    | { "kind": "healed", amount: number, }
    | { "kind": "spring" }
    | { "kind": "dry_spring" }
    | { "kind": "shop" }
    | { "kind": "bought_elixir" }
    | { "kind": "bought_shield" }
    | { "kind": "cannot_afford", price: number, }
    | { "kind": "left_shop" }
    | { "kind": "artifact" }
    | { "kind": "death" }
    | { "kind": "round", monster: number, dealt: number, taken: number,
    /**
     * What becomes of the monster's move.
     */
    reply: "falls" | "stopped" | "made", }
    | { "kind": "bought", item: string, }
    | { "kind": "found", item: string, };

  type Offer = { kind: "undo" | "reset" | "draw" | "more_time" | "rematch", from: Name, };

  type OnitamaAction = { move: string, card: string, from?: string, to?: string, };

  type OnitamaFields = { turn: number, size: number, temples: [string, string], pieces: Array<Piece>, hands: [[Card, Card], [Card, Card]], spare: Card, legal: Array<OnitamaAction>, last: OnitamaAction | null, };

  type Opponent = { name: Name, wins: number, draws: number, losses: number, };

  type Origin = { match: Id, ply: number, };

  type OtherEvent = { "event": "welcome",
    /**
     * A guest has none.
     */
    name: Name | null, links?: Array<string>,
    /**
     * What to say beside the first link, if a browser will warn of it.
     */
    link_warning?: string, public_url?: string, }
    | { "event": "ready" }
    | { "event": "disconnected", message: string, }
    | { "event": "reconnected" }
    | { "event": "ok" }
    | { "event": "error", code: string, message: string, }
    | { "event": "can", match: Id, can: Commands,
    /**
     * The seats that `seat` can change.
     */
    can_seat: Seats,
    /**
     * What a guest could do with a name.
     */
    can_named?: Commands, }
    | { "event": "offer", match: Id, kind: "undo" | "reset" | "draw" | "more_time" | "rematch" | null, from: Name | null, offer_text: string | null, can: Commands,
    /**
     * The seats that `seat` can change.
     */
    can_seat: Seats,
    /**
     * What a guest could do with a name.
     */
    can_named?: Commands, }
    | { "event": "chat", match: Id, from: Name, text: Text, number: number, ply: number, earlier?: boolean, }
    | { "event": "left", match: Id, }
    | { "event": "matches" } & Lobby
    | { "event": "history", match: Id, plies: Array<Ply>, }
    | { "event": "analysis" } & Analysis
    | { "event": "commentary" } & Commentary
    | { "event": "solving", percent: number, }
    | { "event": "export", match: Id, text: string, list: string | null, }
    | { "event": "challenge", match: Id, from: Name, size: number | null, chosen: "cards" | "pool" | "position" | null, seat: number, clock: string | null, rated: boolean, commentary: boolean, game: "morris" | "onitama" | "tribe", variant: string, }
    | { "event": "challenge_ended", match: Id, }
    | { "event": "seek", terms: FullTerms | null, }
    | { "event": "notice", text: Text, }
    | { "event": "leaderboard" } & Leaderboard
    | { "event": "profile" } & Profile
    | { "event": "tournaments", tournaments: Array<TournamentInfo>, seasons: Array<Text>, featured: Id | null, }
    | { "event": "tournament" } & Tournament
    | { "event": "season" } & Season
    | { "event": "export", tournament: Id, format: string, file: string, text: string, }
    | { "event": "export", season: Text, format: string, file: string, text: string, }
    | { "event": "results", results: Array<Played>, }
    | { "event": "turns", turns: Array<WaitingGame>, }
    | { "event": "ended" } & Ended
    | { "event": "device_code", name: Name, code: Text, expires_s: number, }
    | { "event": "devices", devices: Array<Device>, }
    | { "event": "ok", text: Text, }
    | { "event": "blocked", names: Array<Name>, }
    | { "event": "download", file: string, text: string, next: string | null, }
    | { "event": "moderator", moderator: boolean, }
    | { "event": "moderation" } & Overview
    | { "event": "transcript" } & Transcript
    | { "event": "notifications", key: Text, endpoint: Text | null, }
    | { "event": "line" } & Line
    | { "event": "study" } & Saved
    | { "event": "studies", studies: Array<Saved>, }
    | { "event": "explored" } & Explored
    | { "event": "judged" } & Judged
    | { "event": "puzzle" } & Puzzle
    | { "event": "cards", cards: Array<Card>, }
    | { "event": "qr", rows: Array<string>, }
    | { "event": "games" } & Games
    | { "event": "rules" } & Rules
    | { "event": "lesson" } & Lesson;

  type Overview = { online: Array<Visitor>, muted: Array<Text>, banned: Array<Text>, moderators: Array<Name>, locked: boolean, reports: Array<Report>, };

  type Piece = { square: string, seat: number, master: boolean,
    /**
     * Where its side's cards would take it, if it were to move now.
     */
    reach: Array<string>, };

  type Played = { match: Id, seats: Array<string | null>, score: string, ply: number, ended: number, result: BoardResult | null, ruled: boolean,
    /**
     * Beside a ruling, the game's own result.
     */
    played?: Result, game: "morris" | "onitama" | "tribe", variant: string, };

  type Ply = { ply: number, action: string | null, position: string, board: Array<string>, messages: Array<string>, view: View, };

  type Profile = { name: Name, records: Array<ProfileRecord>, history: Array<Played>, next: string | null, head_to_head: Array<Opponent>, levels: Array<LevelScore>, courses: Array<Course>, trophies: Array<Trophy>, };

  type ProfileRecord = ({ game: "morris" | "onitama" | "tribe", } | GameAndVariant
    | { daily: boolean, game: "morris" | "onitama" | "tribe", variant: string, }) & ({ rating: number, deviation: number, wins: number, draws: number, losses: number, }
    | { actions: number, match: Id | null, score?: number, par?: number, });

  type Puzzle = { puzzle: Id, status: "right" | "wrong" | "solved" | "shown" | "hinted" | null, also_wins: boolean, position: string, board: Array<string>, legal: Array<string>, seat: number, turns: number, rating: number, your_rating: number, rating_change: number | null, origin: Origin | null, view: View, plies: Array<Ply>, refutation: Array<Ply>, refutation_text: string | null, hint: Array<string>, hint_text: string | null, game: "morris" | "onitama" | "tribe", variant: string, };

  type Report = { match: Id, from: Name, text: Text, time: number, };

  type Result = { winner: number | null, reason: "two_men" | "blocked" | "board_full" | "master_captured" | "temple_reached" | "artifact" | "died" | "repetition" | "no_progress" | "move_limit" | "resigned" | "agreed" | "aborted" | "timeout" | "abandoned", };

  type Round = { boards: Array<Board>, byes: Array<string | null>, };

  type Rules = { title: string, story: string | null, paragraphs: Array<string>, game: "morris" | "onitama" | "tribe", variant: string, };

  type Run = { title: string, daily: boolean, counts: boolean,
    /**
     * The rest is for its end.
     */
    summary: Array<string>, best: BestRun | null, share: string | null,
    /**
     * The variant whose daily map to offer next.
     */
    next_daily: string | null, };

  type Said = { from: Name, text: Text, };

  type Saved = { study: Id, title: Text, owner: Name, shared: boolean, rev: number, time: number, game: "morris" | "onitama" | "tribe", variant: string, };

  type Season = { season: Text, progress_text: string, tournaments: Array<TournamentInfo>, coming: Array<TournamentInfo>, rows: Array<SeasonRow>, };

  type SeasonRow = { place: number, name: string | null, points: number, wins: number, results: Array<number | null>, };

  type Seats = Array<number>;

  type Seek = { name: Name, rating: number | null, clock: string | null, rated: boolean, commentary: boolean, game: "morris" | "onitama" | "tribe", variant: string, };

  type Soldier = { cell: [number, number], health: number, max_health: number, elixirs: number, defence: number, coins: number, keys: Array<number>, };

  type Spring = { cell: [number, number], spent: boolean, };

  type Standing = { place: number | null, name: string | null, points: number, buchholz: number, sonneborn_berger: number, wins: number, withdrawn: boolean, struck: boolean,
    /**
     * Only where it says more than `withdrawn`.
     */
    status?: string, };

  type State = { "event": "state", match: Id, seats: Array<string | null>, yours: Seats, connected: Array<boolean>, spectators: number, watchers: Array<Name>, claimable: boolean, next: Id | null, repetition: boolean, tournament: Id | null, commentary: boolean, first: number, private: boolean, owner: Name | null, invited: Name | null, clock: string | null, round_trips_ms: [number | null, number | null], lenders: [Name | null, Name | null], ratings: [number | null, number | null], lapse?: "declined" | "expired", cards?: Array<string>, pool?: Array<string>, game: "morris" | "onitama" | "tribe", variant: string, } & { rev: number, ply: number, position: string, board: Array<string>, turn: number | null, legal: Array<string>, last: string | null, messages: Array<string>, result: Result | null, outcome: string | null, score?: string, view: View, ticking: number | null, rated: boolean, rating_changes: [number, number] | null, run?: Run, unseated?: [string | null, string | null], } & { clocks_ms: [number, number] | null, free_ms: number, claimable_in_ms: [number | null, number | null], status: Status, offer: Offer | null, offer_text?: string, next_level?: string,
    /**
     * All so far, for a snapshot.
     */
    actions?: Array<string>, can: Commands,
    /**
     * The seats that `seat` can change.
     */
    can_seat: Seats,
    /**
     * What a guest could do with a name.
     */
    can_named?: Commands, };

  type Status = { title: string, detail?: string, tone: string, };

  type Step = { text: string, task: string, move: string | null, position: string, messages: Array<string>, view: View, };

  type Text = string;

  type Tournament = { standings: Array<Standing>, podium: Array<Standing>, pairings: Array<Round>, games: number, size: number | null, starts_at: number | null, rounds_chosen: number | null, rounds_text: string | null, news: string | null, outlook: string | null, wait_ms: number | null, your_place: string | null, your_notice: string | null, your_alert: string | null, removed: Array<string | null>, can: Array<string>, tournament: Id, title: Text, organiser: Name, format: "round_robin" | "swiss", clock: string | null, rated: boolean, commentary: boolean, stage: "open" | "running" | "finished", format_text: string, stage_text: string, players: number, round: number, rounds: number, season: Text | null, date: number | null, winners: Array<string | null>, winners_text: string | null, paused: boolean, cancelled: boolean, game: "morris" | "onitama" | "tribe", variant: string, };

  type TournamentInfo = { tournament: Id, title: Text, organiser: Name, format: "round_robin" | "swiss", clock: string | null, rated: boolean, commentary: boolean, stage: "open" | "running" | "finished", format_text: string, stage_text: string, players: number, round: number, rounds: number, season: Text | null, date: number | null, winners: Array<string | null>, winners_text: string | null, paused: boolean, cancelled: boolean, game: "morris" | "onitama" | "tribe", variant: string, };

  type Transcript = { match: Id, seats: Array<string | null>, reports: Array<Report>, chat: Array<Said>, };

  type TribeAction = { move: string, key: string,
    /**
     * The cell that a step aims at.
     */
    to?: [number, number],
    /**
     * In an expedition: what it would come to, in words.
     */
    text?: string,
    /**
     * The same for a round of a fight, as data.
     */
    round?: FightRound,
    /**
     * What it does to the soldier's stamina, such as `+1`.
     */
    stamina?: string,
    /**
     * What to ask first, if it would kill him.
     */
    warning?: string,
    /**
     * In coins.
     */
    price?: number, };

  type TribeFields = { turn: number, side: number, mode: "explore" | "fight" | "shop" | "over", soldier: Soldier, caves: Array<Cave>, spring: Spring, merchant: Merchant | null, fight: Fight | null,
    /**
     * By row and column: the first `move` of the shortest way there.
     */
    routes: Array<Array<string | null>>, menu: Array<TribeAction>, legal: Array<TribeAction>, last: TribeAction | null,
    /**
     * What the player is to do now.
     */
    task: string,
    /**
     * The state's `messages`, with the monsters called by their names.
     */
    story: Array<string>, expedition?: Expedition, };

  type Trophy = { place: number, place_text: string, tournament: Id, title: Text, organiser: Name, format: "round_robin" | "swiss", clock: string | null, rated: boolean, commentary: boolean, stage: "open" | "running" | "finished", format_text: string, stage_text: string, players: number, round: number, rounds: number, season: Text | null, date: number | null, winners: Array<string | null>, winners_text: string | null, paused: boolean, cancelled: boolean, game: "morris" | "onitama" | "tribe", variant: string, };

  type TurningPoint = { ply: number, seat: number, move: string, text: string,
    /**
     * The same, with a Morris board's points as coordinates.
     */
    coordinates_text: string, };

  type Valued = { move: string, position: Text, value: string, advantage: number, severity: "inaccuracy" | "mistake" | "blunder" | null, action: Action, text: string, value_text: string, value_label: string, line_text: string, line: Array<string>, };

  type VariantInfo = { variant: string, title: string, };

  type View = { notes: Array<Note>,
    /**
     * The last action, as a move list has it.
     */
    last_text: string | null, } & ({ "game": "morris" } & MorrisFields
    | { "game": "onitama" } & OnitamaFields
    | { "game": "tribe" } & TribeFields);

  type Visitor = { name: Text, guest: boolean, address: Text, other_names: Array<Name>, muted: boolean, };

  type WaitingGame = { match: Id, seats: Array<string | null>, ply: number, clock: string | null, time_left_ms: number | null, chosen: "cards" | "pool" | "position" | null, game: "morris" | "onitama" | "tribe", variant: string, };

  type Ware = { item: string, price: number, };
}
