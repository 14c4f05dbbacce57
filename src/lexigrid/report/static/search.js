// The search box on every page. It asks answers.js about the word, in each dictionary.
"use strict";

{
  const { element } = lexigrid;
  const { lookUp, failure } = lexigrid.answers;
  const PAUSE = 150; // In milliseconds, after a key.
  const box = document.getElementById("word-search");
  const panel = document.getElementById("answers");
  const own = document.documentElement.dataset.dictionary;

  // Each question about the word, with the promise of its answer.
  function questions(lookup) {
    if (!lookup.word) return [];
    const editions = lookup.pagesWith((part) => part.startsWith("odds-"));
    const unasked = ["No odds are stored. This gives them: ", lookup.command(`odds ${lookup.word}`)];
    const playable = lookup.place >= 0 && !lookup.dictionary.isHidden(lookup.word);
    return [
      ["Meaning", lookup.meaning()],
      ...(editions.length ? editions.map((page) => [page.title, lookup.odds(page)]) : [["Boggle", unasked]]),
      ...(playable ? [["Add a letter", lookup.hooks()]] : []),
      ["Word squares", lookup.squares()],
    ];
  }

  async function card(listing, typed) {
    const made = element("article", "answer", element("h2", "", listing.name));
    try {
      const lookup = await lookUp(listing, typed);
      const rows = questions(lookup).map(async ([question, answer]) => [
        element("dt", "", question),
        element("dd", "", ...await Promise.resolve(answer).catch(failure)),
      ]);
      made.append(element("p", "", ...await lookup.standing()), element("dl", "", ...(await Promise.all(rows)).flat()));
    } catch (error) {
      made.append(element("p", "", ...failure(error)));
    }
    return made;
  }

  async function answersTo(typed) {
    if (!lexigrid.typed.bare(typed)) return [element("p", "", "Type a word: that has no letters.")];
    const listings = [...await lexigrid.dictionaries()].sort((a, b) => (b.name === own) - (a.name === own));
    const ofAll = (key) => [...new Set(listings.flatMap((listing) => listing[key] ?? []))];
    const owed = [...ofAll("credits").map((credit) => `Made with ${credit}.`), ...ofAll("licences")];
    const sources = element("details", "aside", element("summary", "", "Sources"), ...owed.map((text) => element("div", "", text)));
    return [...await Promise.all(listings.map((listing) => card(listing, typed))), sources];
  }

  // The page's address holds the word, so that Back returns to it and it can be shared.
  function addressOf(typed) {
    const address = new URL(location);
    if (typed) address.searchParams.set("word", typed); else address.searchParams.delete("word");
    return address;
  }

  function followAddress() {
    box.value = new URLSearchParams(location.search).get("word") ?? "";
    answer();
  }

  async function answer() {
    const typed = box.value;
    history.replaceState(history.state, "", addressOf(typed));
    const answers = typed.trim() ? await answersTo(typed.trim()) : [];
    if (typed !== box.value) return; // A later answer is on its way.
    panel.replaceChildren(...answers);
    panel.hidden = !answers.length;
    panel.dataset.typed = typed;
  }

  let timer;
  box.addEventListener("input", () => { clearTimeout(timer); timer = setTimeout(answer, PAUSE); });
  box.addEventListener("keydown", ({ key }) => { if (key === "Escape") { box.value = ""; answer(); } });
  box.form.addEventListener("submit", (event) => { event.preventDefault(); answer(); });
  document.addEventListener("click", (event) => {
    if (!event.target.matches("#answers .other-word") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    history.pushState(null, "", addressOf(event.target.textContent));
    followAddress();
    box.focus();
  });
  addEventListener("popstate", followAddress);
  // Someone may have typed while the page was loading.
  addEventListener("pageshow", () => (document.activeElement === box && box.value ? answer() : followAddress()));
}
