/** The variables that stand for secrets. In the body, which follows the headers, the same words are only text. */
export function curlVariables(curl: string) {
  const [headers = ""] = curl.split("\n  --data-binary ", 1);
  return [...new Set(headers.match(/\$(?:API_KEY|HEADER_\w+)/g))];
}
