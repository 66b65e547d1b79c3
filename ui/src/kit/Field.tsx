import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import "./field.css";

type Labelled = { label: string; hint?: ReactNode };
type Link = { id: string; "aria-describedby": string | undefined };

function Field({ label, hint, control }: Labelled & { control: (link: Link) => ReactNode }) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, "aria-describedby": hintId })}
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}

export const Input = ({ className = "", ...rest }: ComponentProps<"input">) => (
  <input className={`input ${className}`} autoComplete="off" spellCheck={false} {...rest} />
);

export const Select = (props: ComponentProps<"select">) => (
  <span className="select">
    <select className="input" {...props} />
    <ChevronDown />
  </span>
);

export const TextField = ({ label, hint, ...rest }: Labelled & ComponentProps<"input">) => (
  <Field label={label} hint={hint} control={(link) => <Input {...link} {...rest} />} />
);

type DayProps = { label: string; day: string | null; onChange: (day: string | null) => void };

/** Picks a day, as `YYYY-MM-DD`, for a filter. */
export const DayField = ({ label, day, onChange }: DayProps) => (
  <TextField
    label={label}
    type="date"
    data-empty={!day}
    value={day ?? ""}
    onChange={(event) => onChange(event.target.value || null)}
  />
);

export const SelectField = ({ label, hint, ...rest }: Labelled & ComponentProps<"select">) => (
  <Field label={label} hint={hint} control={(link) => <Select {...link} {...rest} />} />
);

export const CodeField = ({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">) => (
  <Field
    label={label}
    hint={hint}
    control={(link) => <textarea className="input code-input" spellCheck={false} {...link} {...rest} />}
  />
);

export const ProseField = (props: ComponentProps<typeof CodeField>) => <CodeField className="input" {...props} />;

/** Shows a checkbox or a radio button with its label and hint. */
export const Option = ({ label, hint, ...rest }: Labelled & ComponentProps<"input">) => (
  <label className="option">
    <input type="checkbox" aria-label={label} {...rest} />
    <span>{label}</span>
    {hint && <small>{hint}</small>}
  </label>
);

export const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

/** Says what is wrong with a field. An editor does not save while it shows such an error. */
export const FieldError = ({ children }: { children?: string | null | false }) =>
  children && (
    <p className="error-text" role="alert">
      {children}
    </p>
  );

/** An empty number field means "not set". */
export const numberOrNull = (entry: FormDataEntryValue | null) => (entry ? Number(entry) : null);
