import { Component, type ReactNode, Suspense } from "react";
import { messageOf } from "../../engine/scenario/errors.ts";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";

interface Props {
  readonly children: ReactNode;
  /** A failure is forgotten when this changes. */
  readonly resetKey?: string;
}

/** Shows "Loading…" while its children load, and an error message if they throw. */
export class Boundary extends Component<Props, { readonly failure: string | undefined }> {
  override state = { failure: undefined };

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override componentDidUpdate(before: Props) {
    if (before.resetKey !== this.props.resetKey && this.state.failure !== undefined) {
      this.setState({ failure: undefined });
    }
  }

  override render() {
    if (this.state.failure !== undefined) return <Failure cause={this.state.failure} />;
    return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
  }
}

export function Loading() {
  const t = useMessages(messages);
  return (
    <p className="loading held-back muted" role="status">
      {t("loading")}
    </p>
  );
}

export function ReloadButton() {
  const t = useMessages(messages);
  return (
    <button type="button" className="button primary" onClick={() => location.reload()}>
      {t("reload")}
    </button>
  );
}

function Failure({ cause }: { readonly cause: string }) {
  const t = useMessages(messages);
  return (
    <div className="page narrow stack" role="alert">
      <h2>{t("failed")}</h2>
      <p className="notice bad mono">{cause}</p>
      <p>{t("failedAdvice")}</p>
      <div>
        <ReloadButton />
      </div>
    </div>
  );
}
