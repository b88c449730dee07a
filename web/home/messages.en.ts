export const en = {
  question:
    "{threads, plural, one {One thread takes} other {# threads each take}} {amount, number} from {balance, number}. What is left?",
  step: "Be the scheduler",
  stepDetail: "Choose which thread goes next. Crash one, pause one, and break the code by hand.",
  explore: "See every schedule",
  exploreDetail: "Search all possible orders, and count how few of them end well.",
  course: "Take the course",
  courseDetail: "{lessons} lessons in which each fix meets its next failure.",
  toLesson: "Take the lesson: {title}",
};
