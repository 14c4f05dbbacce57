// What every page does: warn if it is out of date, and work its drop-downs.
"use strict";

// The dictionaries that have pages, and which of those still hold. report/index_page.py lists them.
lexigrid.dictionaries = async () => {
  try {
    return (await lexigrid.load("pages.js")).dictionaries;
  } catch {
    // This page was written without the index, so it knows only of itself.
    const { dictionary: name, page } = document.documentElement.dataset;
    const { title, parts, notices, choice, credits } = JSON.parse(document.getElementById("summary").textContent);
    const pages = [{ file: `${page}.html`, title, parts: [...parts, "words"], notices, current: true }];
    const licences = [...document.querySelectorAll(".licence p")].map((licence) => licence.textContent);
    return [{ name, choice, credits, licences, pages }];
  }
};

// A value that lasts through Back and a reload. Browsers may forbid the storage.
lexigrid.kept = (name) => {
  const key = `lexigrid ${location.pathname} ${name}`;
  return {
    get() { try { return JSON.parse(sessionStorage[key]); } catch { return null; } },
    set(value) { try { sessionStorage[key] = JSON.stringify(value); } catch { /* It is only a comfort. */ } },
  };
};

lexigrid.dictionaries().then((dictionaries) => {
  const { dictionary, page } = document.documentElement.dataset;
  const pages = dictionaries.find(({ name }) => name === dictionary)?.pages ?? [];
  if (pages.some(({ file, current }) => file === `${page}.html` && !current)) {
    const warning = "This page is out of date: the words or settings behind it have changed since an earlier run made it.";
    document.getElementById("main").prepend(lexigrid.element("p", "notice stale", warning));
  }
});

document.querySelectorAll(".chooser").forEach((chooser, number) => {
  const select = chooser.querySelector("select");
  const kept = lexigrid.kept(`chooser ${number}`);
  const show = () => chooser.querySelectorAll(".option").forEach((option, place) => {
    option.hidden = place !== select.selectedIndex;
  });
  select.addEventListener("change", () => { kept.set(select.value); show(); });
  addEventListener("pageshow", () => {
    select.selectedIndex = Math.max(0, [...select.options].findIndex(({ value }) => value === kept.get()));
    show();
  });
});
