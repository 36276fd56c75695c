package demo

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

type product struct {
	ID       string `json:"id"`
	Category string `json:"category"`
	English  string `json:"en"`
	Chinese  string `json:"zh"`
	Price    int    `json:"price"` // in cents
	Picture  string `json:"picture"`
	Hue      int    `json:"hue"`
}

var catalogue = []product{
	{"linen-shirt", "clothing", "Linen shirt", "亚麻衬衫", 5900, "shirt", 200},
	{"denim-jacket", "clothing", "Denim jacket", "牛仔夹克", 12900, "jacket", 220},
	{"striped-tee", "clothing", "Striped tee", "条纹短袖", 2900, "shirt", 350},
	{"chino-trousers", "clothing", "Chino trousers", "休闲长裤", 6900, "trousers", 40},
	{"merino-jumper", "clothing", "Merino jumper", "羊毛衫", 9900, "jacket", 15},
	{"rain-shell", "clothing", "Rain shell", "防雨外套", 14900, "jacket", 50},
	{"oxford-shirt", "clothing", "Oxford shirt", "牛津衬衫", 6500, "shirt", 240},
	{"straight-jeans", "clothing", "Straight jeans", "直筒牛仔裤", 8900, "trousers", 210},
	{"fleece-hoodie", "clothing", "Fleece hoodie", "抓绒卫衣", 7500, "jacket", 150},
	{"pocket-tee", "clothing", "Pocket tee", "口袋短袖", 1900, "shirt", 100},
	{"cargo-trousers", "clothing", "Cargo trousers", "工装裤", 7900, "trousers", 80},
	{"knit-polo", "clothing", "Knit polo", "针织翻领衫", 4900, "shirt", 280},
	{"quilted-vest", "clothing", "Quilted vest", "绗缝马甲", 8500, "shirt", 25},
	{"track-pants", "clothing", "Track pants", "运动长裤", 4500, "trousers", 180},
	{"wool-coat", "clothing", "Wool coat", "羊毛大衣", 22900, "jacket", 30},
	{"down-parka", "clothing", "Down parka", "羽绒服", 18900, "jacket", 320},
	{"trail-runners", "shoes", "Trail runners", "越野跑鞋", 11900, "shoe", 20},
	{"court-sneakers", "shoes", "Court sneakers", "休闲板鞋", 8200, "shoe", 160},
	{"suede-loafers", "shoes", "Suede loafers", "绒面乐福鞋", 13500, "shoe", 35},
	{"canvas-tote", "bags", "Canvas tote", "帆布托特包", 2400, "bag", 45},
	{"day-pack", "bags", "Day pack", "轻便背包", 7200, "bag", 140},
	{"weekend-bag", "bags", "Weekend bag", "旅行袋", 11000, "bag", 260},
	{"enamel-mug", "kitchen", "Enamel mug", "搪瓷杯", 1200, "mug", 170},
	{"espresso-cup", "kitchen", "Espresso cup", "浓缩咖啡杯", 900, "mug", 10},
	{"travel-mug", "kitchen", "Travel mug", "随行杯", 2600, "mug", 300},
}

func findProduct(id string) (product, bool) {
	i := slices.IndexFunc(catalogue, func(p product) bool { return p.ID == id })
	if i < 0 {
		return product{}, false
	}
	return catalogue[i], true
}

// sizes is empty for a product that comes in one size.
func (p product) sizes() []string {
	switch p.Category {
	case "clothing":
		return []string{"S", "M", "L", "XL"}
	case "shoes":
		return []string{"38", "40", "42", "44"}
	}
	return nil
}

// named reports whether the product's name holds the query, in either language.
func (p product) named(query string) bool {
	query = words.Key(query)
	return strings.Contains(words.Key(p.English), query) || strings.Contains(words.Key(p.Chinese), query)
}

func listProducts(c call, _ nothing) outcome {
	category, query := c.URL.Query().Get("category"), c.URL.Query().Get("q")
	found := []product{}
	for _, p := range catalogue {
		if (category == "" || category == p.Category) && p.named(query) {
			found = append(found, p)
		}
	}
	return done(found)
}

func showProduct(c call, _ nothing) outcome {
	p, ok := findProduct(c.PathValue("id"))
	if !ok {
		return notFound()
	}
	return done(struct {
		product
		Sizes []string `json:"sizes"`
	}{p, p.sizes()})
}
