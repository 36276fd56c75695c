// The types that the reader's files share. This file is not part of the script.

/** Left, top, right and bottom, in CSS pixels of the viewport. */
type Box = number[];

/** A step in the paint order. It has its number once the whole document has been read. */
interface Layer { number?: number }

interface Group { z: number; own: Layer; phases: Layer[]; stacked: Group[] }

/** What an element passes to those that it holds. */
interface Setting {
  root: Group; context: Group; group: Group; phase: number; layer: Layer;
  viewport: Box; clip: Box; ownClip: Box; absoluteClip: Box; fixedClip: Box;
  opacity: number; transformed: boolean; flexes: boolean;
  /** The colour behind it, or null when that is not one plain colour. */
  background?: string | null;
  scrolls?: { x: boolean; y: boolean } | null;
  speck?: boolean; pinned?: boolean; shaped?: boolean; hidden?: boolean; pointer?: boolean;
  flipsChildren?: boolean; facesAway?: boolean; inkedByBackground?: boolean;
}

/** A node as the Go side gets it. */
interface Facts {
  tag?: string; text?: string; handle?: number; children?: Facts[];
  box?: Box; clip?: Box; cover?: number;
  /** A Layer while the document is read, and then that layer's number. */
  layer?: Layer | number;
  attributes?: Record<string, string>;
  labelledBy?: string; caption?: string; value?: string; link?: string; toggle?: Facts;
  frameAt?: number[]; frameScale?: number;
  inline?: boolean; hidden?: boolean; seeThrough?: boolean; speck?: boolean; pinned?: boolean; solid?: boolean; pictured?: boolean;
  confines?: boolean; scrollsX?: boolean; scrollsY?: boolean; spinning?: boolean; restless?: boolean;
  clickable?: boolean; disabled?: boolean; focused?: boolean; checked?: boolean; editable?: boolean; masked?: boolean; modal?: boolean;
}
interface BoxFacts extends Facts { box: Box }
interface ElementFacts extends BoxFacts { tag: string; handle: number }

/** What one read gathers. */
interface Reading {
  offsetLeft: number; offsetTop: number; range: Range; motion: Motion;
  nodes: BoxFacts[];
  /** Texts in the colour of their background. */
  blending: { node: BoxFacts; element: Element }[];
}

interface Motion { endless: Set<Element>; moving: boolean }

/** An effect whose timing has been computed, and so is in milliseconds. */
interface TimedEffect extends KeyframeEffect {
  getComputedTiming(): ComputedEffectTiming & { endTime: number; duration: number };
}

interface Timer {
  delay: number; due: number; run(early: boolean): void;
  /** It was set before the last action. */
  earlier: boolean;
  /** It must take its time. */
  firm: boolean;
  /** The browser's timer that makes it run out early. */
  shortCut?: number;
}

interface Watch {
  changedAt: number; scrolledAt: number; changes: number;
  /** Nothing has happened since the last read. */
  isRead: boolean;
  /** Ends the wait for a change, if there is one. */
  wake: (() => void) | null;
  /** Settles when the last touch has had its click. */
  tap: Promise<void> | null;
  lifted?: { at: number; x: number; y: number; element: Element | null; text?: string | null };
  messagesBefore: Set<string>;
}

/** An element of any kind, with what only some kinds have. */
interface PageElement extends Element {
  onclick?: unknown; href?: unknown; value?: unknown; popover?: string | null; type?: string; innerText?: string;
  inert?: boolean; isContentEditable?: boolean; checked?: boolean; open?: boolean;
  labels?: NodeListOf<HTMLLabelElement> | null;
  control?: PageElement | null;
  select?(): void;
}

/** A node that an element can hold. Its nodeType tells which. */
type Content = Text | Element | Comment;
interface Element { readonly nodeType: 1 }
interface Text { readonly nodeType: 3 }
interface Comment { readonly nodeType: 8 }

// What Chromium has and TypeScript's description of the DOM lacks.
interface CSSStyleDeclaration { webkitTextSecurity: string }
interface HTMLDialogElement { closedBy: string }
