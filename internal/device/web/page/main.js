// @ts-check
replaceDropDowns();
install();
Object.defineProperty(document, Symbol.for("artemis"), {
  value: {
    read, awaitChange, afterFrame, hurry, hitTest, scrollBy: scrollWithin, setValue, selectAll,
    element: (/** @type {number} */ handle) => elementsByHandle.get(handle),
  },
});
