import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, IconButton } from "./Button";

const RESULTS = { copied: { icon: Check, label: "Copied" }, refused: { icon: X, label: "Could not copy" } };

/** `worded` shows the label beside the icon. */
export function CopyButton({ text, label, worded }: { text: string; label: string; worded?: boolean }) {
  const [result, setResult] = useState<keyof typeof RESULTS | null>(null);

  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setResult(null), 2000);
    return () => clearTimeout(timer);
  }, [result]);

  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setResult("copied"),
      () => setResult("refused"),
    );

  const shown = result ? RESULTS[result] : { icon: Copy, label };
  if (!worded) return <IconButton {...shown} onClick={copy} />;
  return (
    <Button look="quiet" icon={shown.icon} onClick={copy}>
      {shown.label}
    </Button>
  );
}
