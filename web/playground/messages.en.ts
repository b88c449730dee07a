export const en = {
  title: "Playground",
  start: "Start from",
  blank: "A blank scenario",
  exercises: "Exercises",
  lessons: "A lesson's code",
  exerciseOf: "Fix it: {title}",
  threads: "Threads",
  asInCode: "as in the code",
  reset: "Reset",
  download: "Download",
  step: "Step through it",
  backToEditor: "Back to the editor",
  editor: "Scenario code",
  whereItRuns: "Runs only in this browser, and is searched as you type.",
  sameSearch: "To run the same search on the downloaded file:",
  borrowed:
    "This is not your saved draft: it came from a link or an earlier page, or another tab has changed the draft since. Your edits here stay in this page's address.",
  unsaved:
    "This browser's storage is full or blocked, so your edits are kept only in this page's address. Download the code or copy its link before you leave.",
  backToOwn: "Back to my draft",
  keepBorrowed: "Replace my draft with this",
  linkDamaged:
    "The code in this link is damaged, perhaps cut short when it was copied. Ask for the link again.",
  linkOversized: "The code in this link is longer than the playground allows (100,000 characters).",
  linkVersion: "This link was made by a newer Racelab. Update Racelab to open it.",
};
