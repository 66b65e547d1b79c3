/** Runs in the page: what is selected, and where it stands in the window. */
export const selected = () => ({
  text: getSelection().toString(),
  top: getSelection().getRangeAt(0).getBoundingClientRect().top,
});
