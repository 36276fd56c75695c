// The types that the shop's modules share. The data is as the Go side writes it.

type Language = 'en' | 'zh';

interface Drawing { picture: string; hue: number }

/** Money is in cents. */
interface Product extends Drawing, Record<Language, string> { id: string; category: string; price: number }
interface ProductDetails extends Product { sizes: string[] | null }
interface Item extends Product { size: string; quantity: number }

interface Order {
  number: number; status: 'open' | 'delivered' | 'cancelled'; items: Item[];
  delivery: string; note: string; total: number; paid: boolean;
}

interface Shopper {
  signedIn: boolean; language: Language; push: boolean; balance: number; avatarChanges: number;
  favourites: string[] | null; cart: Item[] | null; orders: Order[]; answered: string[] | null;
}

interface Boot { redesign: boolean; bugs: string[] | null; popups: string[] | null; fees: Record<string, number>; shopper: Shopper }

interface Answer<Data = unknown> {
  data?: Data;
  /** String keys by field; "form" is the whole request. */
  problems?: Record<string, string>;
  shopper?: Shopper;
}

/** What the shopper chose on a screen. */
interface Kept { query?: string; sign?: number; size?: string; quantity?: number }

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;

/** What a control does. It is busy while a promise that this returns lasts. */
type Action = () => unknown;

/** An element's id before idOf, if it has one. */
type Id = string | null | undefined;
