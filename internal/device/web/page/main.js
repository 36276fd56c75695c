replaceDropDowns();
install();
Object.defineProperty(window, Symbol.for("artemis"), {
  value: { read, awaitChange, afterFrame, hitTest, scrollBy, setValue, selectAll, element: (handle) => elementsByHandle.get(handle) },
});
