package w3c

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// minPathToken is the length from which a part of a path is taken for a key, as some clouds carry it.
const minPathToken = 20

var secretName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)passw|secret|credential|token|(key|pass|pwd|auth|authorization|signature|sig)$`)
})

// URLSecrets gives the credentials in an address: its password, or a user name that
// stands alone, in each form in which they travel, and any key in its path or query.
func URLSecrets(address string) []string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return []string{address}
	}
	var secrets []string
	if user := parsed.User; user != nil {
		password, _ := user.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		secrets = append(secrets, cmp.Or(password, user.Username()), user.String(), basic)
	}
	for part := range strings.SplitSeq(parsed.Path, "/") {
		if len(part) >= minPathToken {
			secrets = append(secrets, part)
		}
	}
	for name, values := range parsed.Query() {
		if secretName().MatchString(name) {
			secrets = append(secrets, values...)
		}
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" })
}

// CapabilitySecrets gives the credentials in capabilities, at any depth: the text under
// names such as accessKey, token and password, and the passwords in URLs.
func CapabilitySecrets(capabilities map[string]any) []string { return secretsIn(capabilities, false) }

func secretsIn(value any, isSecret bool) (secrets []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			secrets = append(secrets, secretsIn(inner, isSecret || secretName().MatchString(name))...)
		}
	case []any:
		for _, inner := range value {
			secrets = append(secrets, secretsIn(inner, isSecret)...)
		}
	case string:
		if isSecret && value != "" {
			return []string{value}
		}
		if strings.HasPrefix(value, "http") && strings.ContainsAny(value, "@?") {
			return URLSecrets(value)
		}
	}
	return secrets
}

func newMasker(secrets []string) *strings.Replacer {
	// The longest goes first, so that one secret inside another leaves no remainder.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range secrets {
		if secret != "" {
			pairs = append(pairs, secret, "***")
		}
	}
	return strings.NewReplacer(pairs...)
}
