import type { Finding } from "./prediction.ts";

/** A lesson's prose in one language. It is plain text, not ICU; `backticks` mark code. */
export interface LessonTexts {
  readonly title: string;
  /** One sentence, for the course index and the top of the lesson. */
  readonly summary: string;
  /** A word or two for the button that races it. */
  readonly button: string;
  readonly question: string;
  /** The answers on offer, in the order shown. `answerTo` says which one a run bears out. */
  readonly choices: Readonly<Partial<Record<Finding, string>>>;
  readonly challenge: string;
  /** A nudge, then the moves that win the challenge. */
  readonly hints: readonly [string, string];
  /** Why it breaks, one string for each paragraph. */
  readonly explanation: readonly string[];
  readonly fix: string;
  /** What the code must achieve in the exercise. It states everything that `job.ts` demands. */
  readonly job: string;
  /** Where this happens in production. */
  readonly production: string;
  /** The matching call in Spring Data Redis or Redisson. */
  readonly java: string;
  /** A label for each variant, by its name. */
  readonly variants: Readonly<Record<string, string>>;
  /** Translations of what `check` returns, by the English message. One that is absent is shown as it is. */
  readonly complaints: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
}

/** What a folder's `texts.<language>.ts` exports. The catalog adds the title and the kit's complaints. */
export type WrittenTexts = Omit<LessonTexts, "title" | "complaints" | "notes"> &
  Partial<Pick<LessonTexts, "complaints" | "notes">>;
