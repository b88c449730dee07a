/** The lessons. Only their plans load with this module; scenarios, sources and texts load when asked for. */
import { InputError } from "../engine/scenario/errors.ts";
import type { Runnable } from "../engine/scenario/host.ts";
import type { Params, Scenario } from "../engine/scenario/scenario.ts";
import type { Language } from "../engine/text/catalog.ts";
import { COURSE } from "./course.ts";
import { COMPLAINTS } from "./kit/complaints.ts";
import type { Lesson, LessonPlan, RaceFault, Variant } from "./lesson.ts";
import { checkRanges } from "./parameters.ts";
import type { LessonTexts, WrittenTexts } from "./texts.ts";

const plans = import.meta.glob<LessonPlan>("./*/lesson.ts", { import: "default", eager: true });
const scenarios = import.meta.glob<Scenario>("./*/*.scenario.ts", { import: "default" });
const sources = import.meta.glob<string>("./*/*.scenario.ts", { import: "default", query: "?raw" });
const texts = import.meta.glob<WrittenTexts>("./*/texts.*.ts", { import: "default" });

function fileOf<T>(files: Record<string, T>, path: string): T {
  const file = files[`./${path}`];
  if (!file) throw new Error(`lessons/${path} is missing`);
  return file;
}

/** In the order of the course. */
export const lessons: readonly Lesson[] = COURSE.map(([chapter, id]) => ({
  id,
  chapter,
  ...fileOf(plans, `${id}/lesson.ts`),
}));

/** The home page's three races. */
export const featured: readonly Lesson[] = lessons.filter((lesson) => lesson.chapter === "race");

export function findLesson(id: string): Lesson | undefined {
  return lessons.find((lesson) => lesson.id === id);
}

/** Like `findLesson`, but an unknown id is an InputError that lists the lessons. */
export function lessonOf(id: string): Lesson {
  const lesson = findLesson(id);
  if (lesson) return lesson;
  throw new InputError(`There is no lesson "${id}". Lessons: ${lessons.map((each) => each.id).join(", ")}`);
}

/** The named variant, or the default. An unknown name is an InputError that lists the variants. */
export function variantOf(id: string, name?: string): Variant {
  const { variants } = lessonOf(id);
  const variant = name === undefined ? variants[0] : variants.find((each) => each.name === name);
  if (variant) return variant;
  const names = variants.map((each) => each.name).join(", ");
  throw new InputError(`Lesson "${id}" has no variant "${name}". Variants: ${names}`);
}

export interface RaceChoice {
  readonly lesson: string;
  readonly variant?: string | undefined;
  /** The id of a lesson whose fix is being shown. It has no effect on any other variant. */
  readonly fixOf?: string | undefined;
}

/** The fault that a live race injects, unless it is asked not to. */
export function raceFaultOf({ lesson, variant, fixOf }: RaceChoice): RaceFault | undefined {
  const { name, raceFault } = variantOf(lesson, variant);
  const fix = fixOf === undefined ? undefined : lessonOf(fixOf).fix;
  return (fix?.lesson === lesson && fix.variant === name && fix.raceFault) || raceFault;
}

const scenarioPath = (id: string, variant?: string) => `${id}/${variantOf(id, variant).name}.scenario.ts`;

export async function loadScenario(id: string, variant?: string): Promise<Scenario> {
  return fileOf(scenarios, scenarioPath(id, variant))();
}

export async function loadRunnable(
  id: string,
  variant?: string,
  settings: { readonly threads?: number | undefined; readonly params?: Params | undefined } = {},
): Promise<Runnable> {
  checkRanges(settings.params ?? {});
  const origin = { kind: "lesson", lesson: id, variant: variantOf(id, variant).name } as const;
  const [scenario, { prepare }] = await Promise.all([
    loadScenario(id, variant),
    import("../engine/scenario/runnable.ts"),
  ]);
  return prepare(scenario, origin, settings);
}

/** The source text of the file that `loadScenario` loads. */
export async function loadSource(id: string, variant?: string): Promise<string> {
  return fileOf(sources, scenarioPath(id, variant))();
}

export async function loadTexts(id: string, language: Language): Promise<LessonTexts> {
  const title = lessonOf(id).title[language];
  const written = await fileOf(texts, `${id}/texts.${language}.ts`)();
  return { title, notes: [], ...written, complaints: { ...COMPLAINTS[language], ...written.complaints } };
}
