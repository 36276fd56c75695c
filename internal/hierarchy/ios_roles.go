package hierarchy

import "github.com/artemis/artemis/internal/screen"

func iosRole(v *view) screen.Role {
	switch v.iosType() {
	case "Button", "Icon", "MenuItem", "MenuButton", "Key", "RadioButton", "Toggle", "CheckBox", "Switch":
		return iosButtonRole(v)
	case "Link":
		return screen.Link
	case "TextField", "SecureTextField", "SearchField", "TextView":
		return screen.Input
	case "PickerWheel", "PopUpButton", "ComboBox":
		return screen.Picker
	case "Slider":
		return screen.Slider
	case "Tab":
		return screen.Tab
	case "Cell":
		return screen.Row
	case "Table", "CollectionView":
		return screen.List
	case "NavigationBar", "TabBar", "Toolbar", "StatusBar":
		return screen.Bar
	case "Alert", "Sheet", "Dialog", "Popover":
		return screen.Dialog
	case "ProgressIndicator":
		return screen.Progress
	case "ActivityIndicator":
		return screen.Spinner
	case "Keyboard":
		return screen.Keyboard
	}
	return iosRoleByTraits(v)
}

func iosButtonRole(v *view) screen.Role {
	switch kind := v.iosType(); {
	case kind == "RadioButton":
		return screen.Radio
	case kind == "CheckBox":
		return screen.Checkbox
	case kind == "Switch" || kind == "Toggle" || v.hasIOSTrait("ToggleButton"):
		return screen.Switch
	}
	return screen.Button
}

// iosRoleByTraits serves the types that React Native, Flutter and SwiftUI use for anything.
func iosRoleByTraits(v *view) screen.Role {
	switch {
	case v.hasIOSTrait("Button"):
		return iosButtonRole(v)
	case v.hasIOSTrait("Link"):
		return screen.Link
	case v.hasIOSTrait("Header"):
		return screen.Heading
	case v.iosType() == "StaticText":
		return screen.Text
	case v.iosType() == "Image":
		return screen.Image
	}
	return ""
}
