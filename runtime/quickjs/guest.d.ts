/** The module and all that it imports, as the text of a script that sets `guest`. See tooling/guest-script.ts. */
declare module "*?guest" {
  const script: string;
  export default script;
}
