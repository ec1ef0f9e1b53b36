// What a reader could not make out: text that is cut, covered by other text, or out of sight.
() => {
  const root = document.querySelector(".demo");
  const faults = [];
  const scrolls = (e) => e.matches(".scroll, .lines, .reading .grow");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const boxes = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [text, owner] = [node.data.trim(), node.parentElement];
    if (
      !text ||
      owner.closest("option, title, .copy") ||
      !owner.checkVisibility({ visibilityProperty: true })
    )
      continue;
    if (/\p{L}…$/u.test(text) && !owner.closest(".snippet")) faults.push(`shortened: ${text}`);
    if (/\b(undefined|NaN|null|false)\b|\[object/.test(text)) faults.push(`not a value: ${text}`);
    const range = new Range();
    range.selectNode(node);
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // Letters fill only the middle of their line.
      const [dx, dy] =
        getComputedStyle(owner).writingMode[0] === "v" ? [width / 5, 0] : [0, height / 5];
      const box = { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy };
      for (let e = owner; e !== root.parentElement; e = e.parentElement) {
        if (!scrolls(e) && !e.matches("svg, .card, button, .term, td, th, header, footer"))
          continue;
        const outer = e.getBoundingClientRect();
        const past = Math.max(
          outer.left - box.left,
          box.right - outer.right,
          outer.top - box.top,
          box.bottom - outer.bottom,
        );
        if (scrolls(e)) {
          for (const side of ["left", "top"]) box[side] = Math.max(box[side], outer[side]);
          for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], outer[side]);
          if (box.left >= box.right || box.top >= box.bottom) break;
        } else if (past > 1.5) faults.push(`cut by ${e.tagName}: ${text}`);
      }
      // A heading that stays while its pane scrolls hides what passes under it.
      const layer = owner.closest("thead, .top, .bottom, .margin");
      const isOver = layer && layer.closest(".scroll");
      const line = owner.closest("text") ?? node;
      boxes.push({ ...box, text, line, over: isOver && layer });
    }
  }
  boxes.forEach((a, i) => {
    for (const b of boxes.slice(0, i)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1 && a.line !== b.line && (a.over || null) === (b.over || null)) {
        faults.push(`overlap: ${a.text} / ${b.text}`);
      }
    }
  });
  for (const e of [
    document.documentElement,
    ...root.querySelectorAll(".card, main > .row, header"),
  ]) {
    if (e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1) {
      faults.push(`overflows: ${e.textContent.slice(0, 40)}`);
    }
  }
  for (const e of root.querySelectorAll(".scroll")) {
    if (e.scrollWidth > e.clientWidth + 1) faults.push(`too wide: ${e.textContent.slice(0, 40)}`);
  }
  return faults;
};
