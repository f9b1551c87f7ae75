// What the page and the package say to each other. Only the type checker reads this file.

/** setup.json, from files.py. */
interface Setup {
  engine: "server" | "worker";
  languages: Record<string, Record<"words" | "letters" | "faces", Record<string, string>>>;
  shapes: string;
  games: Record<string, { key: string; packs: { name: string; keys: [card: string, copies: number][] }[] }>;
  rules: Record<string, HouseRule>;
  paces: string[];
  lengths: string[];
  famous: { name: string; cards: string[]; turns: number | null }[];
  most: Record<"players" | "name" | "seed" | "text", number>;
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
  /** From 0 to 1. */
  progress?: number;
  /** The headline is now worth reading aloud. */
  settled?: boolean;
  /** Asked again with `further`, the package would follow the game for longer. */
  further?: boolean;
  games?: number;
  shares?: { label: string; seat: number | null; share: number; text: string }[];
  /** The two ways to finish sooner. */
  limit?: string;
  changes?: { rule: string; value: string; gain: string }[];
  /** What `check --json` gives for the deal. */
  result?: object;
  credit?: string;
  rules?: string[];
  warnings?: string[];
  /** These three are HTML, in which the package has escaped all that came from the person. */
  why?: string;
  layout?: string;
  stepper?: string;
  /** A shuffle, as keys of the pad. */
  hands?: string[][];
  /** Changes to the form under which the question has an answer. */
  offer?: Record<string, string>;
  mistake?: { where: "names" | "deal" | "answer"; text: string };
  /** The page's own end of the line adds these two. */
  done?: boolean;
  broken?: boolean;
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
