/** Times are in seconds, as on the command line. */
export interface ProgramSettings {
  /** What `--redis` takes. */
  readonly redis?: string | undefined;
  readonly patience?: number | undefined;
  readonly maxSilence?: number | undefined;
  readonly maxSchedules?: number | undefined;
}
