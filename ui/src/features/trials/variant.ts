import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/methods";
import type { ModelChoice, Variant } from "../../backend/types";

/** Reads the agent's current settings as a variant. They are read again after a variant is applied. */
export const useAgentAsVariant = (agent: string) =>
  useQuery({ queryKey: ["config", "variant", agent], queryFn: () => backend.variantOf(agent), gcTime: 0 });

export const modelName = ({ provider, model }: ModelChoice) => `${provider}/${model}`;

/** Names the settings in which `variant` differs from `base`. */
export function changesOf(variant: Variant, base: Variant) {
  const tools = Object.keys(variant.descriptions).filter((it) => variant.descriptions[it] !== base.descriptions[it]);
  const isSameModel = variant.model?.provider === base.model?.provider && variant.model?.model === base.model?.model;
  return [
    ...(isSameModel ? [] : ["model"]),
    ...(variant.instructions === base.instructions ? [] : ["instructions"]),
    ...tools,
  ];
}
