import { Fragment, type ReactNode, useId, useRef } from "react";
import { Option } from "../../kit/Field";
import "./gate-choice.css";

type Props<Name extends string> = {
  choices: Partial<Record<Name, { word: string; hint: string }>>;
  chosen: Name;
  /** Only the chosen gate is explained, to leave room for the rest of the page. */
  brief?: boolean;
  /** `byArrow` is true if an arrow key made the choice, which may be on its way to another. */
  onChoose: (name: Name, byArrow: boolean) => void;
  /** These fields belong to the chosen gate, and are shown below it. */
  children?: ReactNode;
};

export function GateChoice<Name extends string>({ choices, chosen, brief, onChoose, children }: Props<Name>) {
  const group = useId();
  const byArrow = useRef(false);
  return (
    <fieldset
      className="gate-choice stack"
      aria-label="When to ask"
      onKeyDown={(event) => {
        byArrow.current = event.key.startsWith("Arrow");
      }}
      onPointerDown={() => {
        byArrow.current = false;
      }}
    >
      {(Object.keys(choices) as Name[]).map((name) => (
        <Fragment key={name}>
          <Option
            type="radio"
            name={group}
            label={choices[name]?.word ?? name}
            hint={(!brief || name === chosen) && choices[name]?.hint}
            checked={name === chosen}
            onChange={() => onChoose(name, byArrow.current)}
          />
          {name === chosen && <div className="gate-detail">{children}</div>}
        </Fragment>
      ))}
    </fieldset>
  );
}
