/** This function runs in the page. It returns the selected text and its position in the window. */
export const selected = () => ({
  text: getSelection().toString(),
  top: getSelection().getRangeAt(0).getBoundingClientRect().top,
});
