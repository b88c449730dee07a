import { useMessages } from "../i18n/messages.ts";
import { REPEATS } from "../race/live.ts";
import { Icon } from "../styles/Icon.tsx";
import { useScenarioFile } from "./lesson-files.ts";
import { messages } from "./messages.ts";
import { type Offer, useOfferName } from "./offers.ts";
import { isSameChoice, type Selection } from "./selection.ts";

interface Props {
  readonly offers: readonly Offer[];
  readonly selection: Selection;
  readonly onLaunch: (patch: Partial<Selection>) => void;
}

/** In Race these buttons run something; in the other modes they choose the scenario. */
export function Launchers({ offers, selection, onLaunch }: Props) {
  const t = useMessages(messages);
  const racing = selection.mode === "race";
  if (!racing && offers.length === 1) return null;
  const launcher = (show: "compare" | "repeat", icon: "columns" | "bars") => (
    <button
      type="button"
      className="button"
      aria-pressed={selection.show === show}
      onClick={() => onLaunch({ show })}
    >
      <Icon name={icon} />
      {t(show, { runs: REPEATS })}
    </button>
  );
  return (
    <div className="launchers row">
      {offers.map((offer) => (
        <Launcher
          key={`${offer.lesson}/${offer.variant}`}
          offer={offer}
          selection={selection}
          onLaunch={onLaunch}
        />
      ))}
      {racing && offers.length > 1 && launcher("compare", "columns")}
      {racing && launcher("repeat", "bars")}
    </div>
  );
}

function Launcher({ offer, selection, onLaunch }: Omit<Props, "offers"> & { readonly offer: Offer }) {
  const { lesson, variant } = offer;
  const name = useOfferName(offer);
  // The scenario is loaded in advance, so that a click starts the race at once.
  useScenarioFile(lesson, variant);
  if (!name) return null;

  const racing = selection.mode === "race";
  const chosen = isSameChoice(offer, selection) && !(racing && selection.show === "compare");
  return (
    <button
      type="button"
      className={`button offer ${chosen ? "primary" : ""}`}
      aria-current={chosen}
      onClick={() => onLaunch(racing ? { lesson, variant, show: "run" } : { lesson, variant })}
    >
      {racing && <Icon name="play" />}
      {name}
    </button>
  );
}
