import { create } from "zustand";
import { persist } from "zustand/middleware";
import { backend } from "../backend/methods";

const FACTORS = [0.8, 0.9, 1, 1.1, 1.25, 1.5];

const zoom = create<{ factor: number }>()(persist(() => ({ factor: 1 }), { name: "zoom" }));

export function zoomTo(factor: number) {
  zoom.setState({ factor });
  backend.setZoom(factor);
}

export function zoomBy(steps: 1 | -1) {
  const factor = FACTORS[FACTORS.indexOf(zoom.getState().factor) + steps];
  if (factor) zoomTo(factor);
}

export function restoreZoom() {
  const { factor } = zoom.getState();
  if (factor !== 1) backend.setZoom(factor);
}
