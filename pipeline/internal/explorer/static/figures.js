// The pages work without this. It folds forms away on a phone, fills in slow counts and follows running crawls.
"use strict";

if (matchMedia("(max-width: 52rem)").matches) {
  for (const details of document.querySelectorAll("[data-fold]")) details.open = false;
}

for (const link of document.querySelectorAll("a[data-count]")) {
  link.append(" (counting…)");
  fetch(link.href).then(async (answer) => {
    if (answer.ok) link.replaceWith(await answer.text());
  });
}

async function follow(table) {
  while (table.querySelector("[data-running]")) {
    await new Promise((wake) => setTimeout(wake, 3000));
    if (document.hidden || table.contains(document.activeElement)) continue;
    const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
    table.replaceChildren(...(page.getElementById(table.id) ?? table).children);
  }
}
document.querySelectorAll("[data-live]").forEach(follow);
