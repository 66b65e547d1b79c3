import { useState } from "react";
import { backend } from "../../backend/methods";
import type { Price, PriceRow } from "../../backend/types";
import { Dialog } from "../../kit/Dialog";
import { numberOrNull, TextField } from "../../kit/Field";

export const RATES: { key: keyof Price; label: string; required: boolean }[] = [
  { key: "input", label: "Input", required: true },
  { key: "output", label: "Output", required: true },
  { key: "cached_input", label: "Cache read", required: false },
  { key: "cache_write", label: "Cache write", required: false },
];

export function PriceDialog({ row, onClose }: { row: PriceRow; onClose: () => void }) {
  const [typed, setTyped] = useState<Partial<Record<keyof Price, string>>>({});
  const text = (key: keyof Price) => typed[key] ?? String(row.price?.[key] ?? "");

  const save = () =>
    backend.setPrice(row.provider, row.model, {
      input: Number(text("input")),
      output: Number(text("output")),
      cached_input: numberOrNull(text("cached_input")),
      cache_write: numberOrNull(text("cache_write")),
    });

  return (
    <Dialog
      title={`Price of ${row.model}`}
      description={`What ${row.provider} charges, in US dollars for a million tokens.`}
      confirm="Save price"
      onSubmit={save}
      onClose={onClose}
    >
      <div className="settings-fields">
        {RATES.map(({ key, label, required }) => (
          <TextField
            key={key}
            label={label}
            type="number"
            min={0}
            step="any"
            required={required}
            placeholder={required ? undefined : "As input"}
            value={text(key)}
            onChange={(event) => setTyped({ ...typed, [key]: event.target.value })}
          />
        ))}
      </div>
    </Dialog>
  );
}
