package android

import "testing"

func FuzzManifest(f *testing.F) {
	f.Add(binaryManifest("com.example.shop", true))
	f.Add(binaryManifest("com.example.shop", false))
	f.Fuzz(func(t *testing.T, manifest []byte) {
		if name := manifestPackage(manifest); len(name) > 3*len(manifest) {
			t.Errorf("%d bytes gave a name of %d", len(manifest), len(name))
		}
	})
}
