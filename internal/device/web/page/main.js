replaceDropDowns();
install();
Object.defineProperty(document, Symbol.for("artemis"), {
  value: { read, awaitChange, afterFrame, hitTest, scrollBy, setValue, selectAll, element: (handle) => elementsByHandle.get(handle) },
});
