// The page's names for parts of the types in api.d.ts, which is generated.

declare namespace Api {
  /** 1 or 2. */
  type Seat = number;
  type Cell = Soldier["cell"];
  type Game = GameInfo["game"];
  type Terms = GameAndVariant & Partial<Pick<Seek, "clock" | "rated">>;
  type Ranking = { game: Game; variant?: string; daily?: boolean };
  type Tally = Omit<Opponent, "name">;
  type Challenge = Events["challenge"];
  /** What a ply, a state and a lesson's step all have. */
  type Position = Pick<Ply, "ply" | "position" | "view" | "messages">;
  /** An action of Morris or Onitama. */
  type Move = MorrisMove & Partial<OnitamaAction>;
  type CommandOf<Name> = Extract<Command, { cmd: Name }>;
  /** The fields that name a game to `line` and `review`. */
  type GameSource = Omit<CommandOf<"line">, "cmd">;
  /** The commands that take a match and nothing else. */
  type MatchVerb = "resign" | "abort" | "claim" | Offer["kind"];
  /** A command about a tournament, less the tournament's id. */
  type TournamentCommand<Each = Command> = Each extends { tournament: string } ? Omit<Each, "tournament"> : never;
}
