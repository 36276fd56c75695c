package hierarchy

import (
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// class is what the name of an Android class says of its views.
type class struct {
	role screen.Role
	kind kind
}

type kind uint8

const (
	ordinary kind = iota
	surface
	drawerHolder
	tabStrip

	upright  // scrolls up and down
	sideways // scrolls left and right
	recycler // scrolls either way
	adapter  // scrolls, and takes the taps on its rows
	webView
)

func (k kind) scrolls() bool { return k >= upright }

// androidClass goes by the end of the name, which the subclasses of libraries and vendors keep.
// Text views have no role here: one is a button or a text according to its traits.
func androidClass(name string) class {
	if role := androidWidget(name); role != "" {
		return class{role: role}
	}
	switch {
	case hasSuffix(name, "ListView", "GridView"):
		return class{screen.List, adapter}
	case hasSuffix(name, "RecyclerView"):
		return class{screen.List, recycler}
	case hasSuffix(name, "HorizontalScrollView", "ViewPager", "ViewPager2", "Gallery"):
		return class{kind: sideways}
	case hasSuffix(name, "ScrollView"):
		return class{kind: upright}
	case hasSuffix(name, "WebView"):
		return class{kind: webView}
	case hasSuffix(name, "SurfaceView", "TextureView", "VideoView", "UnityPlayer"):
		return class{kind: surface}
	case hasSuffix(name, "DrawerLayout"):
		return class{kind: drawerHolder}
	case hasSuffix(name, "TabWidget"):
		return class{screen.Bar, tabStrip}
	case hasSuffix(name, "Toolbar", "BottomNavigationView", "BottomAppBar"):
		return class{role: screen.Bar}
	}
	return class{}
}

func androidWidget(name string) screen.Role {
	switch {
	case hasSuffix(name, "EditText", "AutoCompleteTextView", "SearchAutoComplete"):
		return screen.Input
	case hasSuffix(name, "Switch", "SwitchCompat", "SwitchMaterial", "SwitchButton", "ToggleButton"):
		return screen.Switch
	case hasSuffix(name, "CheckBox"):
		return screen.Checkbox
	case hasSuffix(name, "RadioButton"):
		return screen.Radio
	case hasSuffix(name, "Button", ".Chip"):
		return screen.Button
	case hasSuffix(name, "Spinner", "NumberPicker"):
		return screen.Picker
	case hasSuffix(name, "SeekBar", "RatingBar", "Slider"):
		return screen.Slider
	case hasSuffix(name, "ProgressBar", "ProgressIndicator"):
		return screen.Progress
	case hasSuffix(name, "ImageView", ".Image"):
		return screen.Image
	case hasSuffix(name, ".Tab", "TabView", "NavigationItemView") || strings.Contains(name, ".ActionBar$"):
		return screen.Tab
	case hasSuffix(name, ".Toast", "SnackbarLayout"):
		return screen.Toast
	case hasSuffix(name, ".Dialog", ".AlertDialog"):
		return screen.Dialog
	}
	return ""
}
