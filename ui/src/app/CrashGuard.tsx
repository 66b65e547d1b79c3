import { Bug } from "lucide-react";
import { Component, type ReactNode } from "react";
import { openSession } from "../features/navigation/navigation";
import { Button } from "../kit/Button";
import { Placeholder } from "../kit/Placeholder";

/** Catches an error during rendering, which would otherwise leave the window blank. */
export class CrashGuard extends Component<{ children: ReactNode }, { error: string | null }> {
  state = { error: null };

  static getDerivedStateFromError = (error: unknown) => ({ error: String(error) });

  startOver = () => {
    openSession(null);
    this.setState({ error: null });
  };

  render() {
    if (this.state.error === null) return this.props.children;
    return (
      <main className="app">
        <Placeholder icon={Bug} tone="bad" title="This page could not be drawn">
          <p>Your chats and approvals are safe.</p>
          <p role="alert">{this.state.error}</p>
          <Button onClick={this.startOver}>Back to the start</Button>
        </Placeholder>
      </main>
    );
  }
}
