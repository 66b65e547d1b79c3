// Component tests drive the page with these functions. Each waits until its step is possible.
import { QueryClientProvider } from "@tanstack/react-query";
import { act, render, screen, waitFor, within } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import type { ReactNode } from "react";
import { expect } from "vitest";
import { cache } from "../backend/cache";
import { type Answers, answer } from "./fakeTransport";

export const user = userEvent.setup({ delay: null });

export function show(element: ReactNode, answers: Answers = {}) {
  answer(answers);
  return render(<QueryClientProvider client={cache}>{element}</QueryClientProvider>);
}

/** Changes what the backend answers, and makes the page read it again. */
export async function changeAnswers(answers: Answers) {
  answer(answers);
  await act(() => cache.invalidateQueries());
}

export const texts = (css: string) => [...document.querySelectorAll(css)].map((it) => it.textContent.trim());

/** Waits for an element that matches `css` and holds `text`, and returns all its text. */
export const see = (text: string, css = "body") =>
  waitFor(() => {
    const found = texts(css).find((it) => it.includes(text));
    if (found === undefined) throw new Error(`No ${css} has “${text}”. They have: ${JSON.stringify(texts(css))}`);
    return found;
  });

export const seeNo = (css: string) => waitFor(() => expect(texts(css)).toEqual([]));

export const seeFocus = (css: string, text = "") =>
  waitFor(() => {
    expect(document.activeElement?.matches(css), `the focus is on ${css}`).toBe(true);
    expect(document.activeElement?.textContent).toContain(text);
  });

function scopeOf(css?: string) {
  if (!css) return screen;
  const element = document.querySelector<HTMLElement>(css);
  if (!element) throw new Error(`There is no ${css}.`);
  return within(element);
}

/** Waits for the one button with this accessible name to be enabled. */
export const button = (name: string | RegExp, css?: string) =>
  waitFor(() => {
    const found = scopeOf(css).getByRole("button", { name });
    expect(found.matches(":disabled, [aria-disabled=true]"), `“${name}” is disabled`).toBe(false);
    return found;
  });

export const click = async (name: string | RegExp, css?: string) => user.click(await button(name, css));

/** Clicks a tab, a menu item or the summary of a fold. */
export const clickText = async (text: string | RegExp) => user.click(await screen.findByText(text));

export const field = (label: string) =>
  screen.findByLabelText<HTMLInputElement>(label, { selector: "input, textarea, select" });

/** Replaces a field's text at once, as pasting does. */
export async function fill(label: string, text: string) {
  await user.clear(await field(label));
  await user.paste(text);
}

export const choose = async (label: string, option: string) => user.selectOptions(await field(label), option);
