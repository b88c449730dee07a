import { useLocation } from "wouter";
import { lessons } from "../../lessons/catalog.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";
import { BLANK, exerciseStart, lessonStart, queryOf, type Start } from "./start.ts";

const GROUPS = {
  exercises: lessons.map(exerciseStart),
  lessons: lessons.flatMap((lesson) => lesson.variants.map(({ name }) => lessonStart(lesson, name))),
};

export function StartPicker({ start }: { readonly start: Start }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [, navigate] = useLocation();
  const option = (each: Start) => {
    const title = each.kind === "blank" ? t("blank") : each.lesson.title[language];
    const variant = each.kind === "lesson" && each.lesson.variants.length > 1 ? ` · ${each.variant}` : "";
    return (
      <option key={each.key} value={`?${new URLSearchParams(queryOf(each))}`}>
        {each.kind === "exercise" ? t("exerciseOf", { title }) : title + variant}
      </option>
    );
  };
  return (
    <label className="field inline start-picker">
      {t("start")}
      <select
        className="input"
        value={`?${new URLSearchParams(queryOf(start))}`}
        onChange={({ target }) => navigate(`/playground${target.value}`)}
      >
        {option(BLANK)}
        <optgroup label={t("exercises")}>{GROUPS.exercises.map(option)}</optgroup>
        <optgroup label={t("lessons")}>{GROUPS.lessons.map(option)}</optgroup>
      </select>
    </label>
  );
}
