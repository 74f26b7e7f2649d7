// The page's own words, in the language of the catalogue that came with it. English needs none.
// A template is a whole sentence or label, in one plain literal, so that translators can find it.

const catalogue = JSON.parse(document.getElementById("catalogue").textContent);

export const message = (template, named = {}) => filled(catalogue[template] ?? template, named);

/** The argument `n` chooses the form. */
export const counted = (singular, plural, named) => {
  const [{ n }, entry] = [named, catalogue[singular]];
  if (!entry) return filled(n === 1 ? singular : plural, named);
  return filled(entry.forms[entry.which[n < 100 ? n : 100 + (n % 100)]], named);
};

export const listed = (items) => items.filter(Boolean).join(message(", "));

/** The result is a string, or a list of children if any argument is an element. */
function filled(form, named) {
  const parts = form.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? named[part] : part));
  return parts.some((part) => part instanceof Node) ? parts : parts.join("");
}
