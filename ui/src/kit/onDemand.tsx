import type { ComponentType, ReactNode } from "react";
import { create } from "zustand";

type State<Props> = { Loaded?: ComponentType<Props>; error?: unknown };

/**
 * Makes a component whose code loads when it is first drawn, or on `preload`. `fallback` is drawn until then. React's
 * own `lazy` would hold the component back for 300 ms, however soon the code arrived.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  fallback: (props: Props) => ReactNode = () => null,
) {
  const useCode = create<State<Props>>(() => ({}));
  let loading: Promise<void> | undefined;

  function preload() {
    loading ??= load().then(
      (module) => useCode.setState({ Loaded: module.default }),
      (error) => useCode.setState({ error }),
    );
    return loading;
  }

  // biome-ignore lint/correctness/noComponentHookFactories: it is called once, at the top of a module
  function OnDemand(props: Props) {
    const { Loaded, error } = useCode();
    if (error) throw error;
    if (Loaded) return <Loaded {...props} />;
    preload();
    return fallback(props);
  }
  return Object.assign(OnDemand, { preload });
}
