import { createContext } from "react";

/** These are the secrets that have been typed and not yet saved, by name. */
export type Secrets = Record<string, string>;

export const SecretsContext = createContext({
  secrets: {} as Secrets,
  setSecret: (_name: string, _value: string) => {},
});

/** Makes a name for a secret. A random suffix keeps it from replacing another entry's secret. */
export function newSecretName(label: string) {
  const words = label.toUpperCase().match(/[A-Z]+/g) ?? ["SECRET"];
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return [...words.slice(0, 3), random.toString(36).toUpperCase()].join("_");
}

/** Returns the typed secrets that the draft still names. An empty one is left out, so the keychain keeps its value. */
export function secretsFor(draft: unknown, secrets: Secrets): Secrets {
  const text = JSON.stringify(draft);
  return Object.fromEntries(
    Object.entries(secrets).filter(([secret, value]) => value && text.includes(JSON.stringify({ secret }))),
  );
}
