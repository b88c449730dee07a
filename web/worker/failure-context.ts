import { createContext } from "react";

/** Is told of each failure that an `EngineFailure` below shows. The playground marks its line in the editor. */
export const OnFailure = createContext<((error: unknown) => void) | undefined>(undefined);
