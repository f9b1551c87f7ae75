// What the page and the package say to each other. Only the type checker reads this file.

/** setup.json, from files.py. */
interface Setup {
  engine: "server" | "worker";
  languages: Record<string, Record<"words" | "letters" | "faces", Record<string, string>>>;
  shapes: string;
  games: Record<string, { key: string; packs: Pack[] }>;
  /** The ranks that players may be asked to count. */
  counted: string[];
  head_starts: string[];
  rules: Record<string, HouseRule>;
  paces: string[];
  /** What an agreed limit may be counted in. */
  limits: Record<string, { usual: number; most: number }>;
  lengths: string[];
  famous: { name: string; cards: string[]; turns: number | null }[];
  most: Record<"players" | "name" | "seed" | "text", number>;
}

/** A pack, as one game sees it. */
interface Pack {
  name: string;
  keys: [card: string, copies: number][];
  /** The key of each rank that has none of its own. */
  alike: Record<string, string>;
  /** The rank to count under a house rule's answer, such as "order low", if it is not the game's usual one. */
  counted: Record<string, string>;
}

/** As in table.py. */
interface HouseRule {
  games: string[];
  values: string[];
  rare: boolean;
  unless: Record<string, string[]>;
  by_chance: string[];
}

type Question = Record<string, unknown>;

/** Some parts of an answer. Each replaces the part of that name in the replies before it. */
interface Reply {
  tone?: "ends" | "endless" | "undecided";
  headline?: string;
  lines?: string[];
  note?: string;
  /** What the answer takes for granted. */
  assumed?: string[];
  /** From 0 to 1. */
  progress?: number;
  /** The headline is now worth reading aloud. */
  settled?: boolean;
  /** Asked again with `further`, the package would follow the game for longer. */
  further?: boolean;
  games?: number;
  shares?: { label: string; seat: number | null; share: number; text: string }[];
  /** The two ways to finish sooner. Players who have a limit get neither. */
  limit?: { minutes: number; gain: string } | null;
  changes?: { rule: string; value: string; gain: string }[];
  /** What `check --json` gives for the deal. */
  result?: object;
  credit?: string;
  rules?: string[];
  /** The players of the deal, and whether it came with other rules than the form's. */
  names?: string[];
  own_rules?: boolean;
  warnings?: string[];
  /** These three are HTML, in which the package has escaped all that came from the person. */
  why?: string;
  layout?: string;
  stepper?: string;
  /** A shuffle, card by card. */
  hands?: string[][];
  /** Changes to the form under which the question has an answer. */
  offer?: Record<string, string> | null;
  mistake?: { where: "names" | "counts" | "deal" | "limit" | "answer"; text: string };
  /** These two come from engine.js and worker.js, not from the package. */
  done?: boolean;
  broken?: "answer" | "download" | "type" | "start" | "wasm";
}

/** One of the four screens. */
interface AppScreen {
  /** Whether its house rules may leave something to chance. Without it, the screen asks for none. */
  withChance?: boolean;
  form(answer: Reply): import("./dom.js").Child;
  /** What goes below the house rules. */
  action?(): import("./dom.js").Child;
  /** Null until the person has asked. */
  question(): Question | null;
}

/** From stepper.js. */
declare function startSteppers(within: Element): void;
