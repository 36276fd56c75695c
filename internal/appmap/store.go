package appmap

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNewer is wrapped by the error for a map that a later release wrote.
var ErrNewer = errors.New("upgrade Artemis to open it")

// A run waits this long for another that is writing.
const patience = 20 * time.Second

// migrations bring a map from each format to the next. One that was released never changes.
var migrations = []string{`
CREATE TABLE apps (id INTEGER PRIMARY KEY, name TEXT NOT NULL, platform TEXT NOT NULL, UNIQUE (name, platform));
CREATE TABLE builds (
	id INTEGER PRIMARY KEY, app INTEGER NOT NULL REFERENCES apps, name TEXT NOT NULL, seen INTEGER NOT NULL, UNIQUE (app, name));
CREATE TABLE screens (
	id INTEGER PRIMARY KEY, app INTEGER NOT NULL REFERENCES apps, key TEXT NOT NULL,
	name TEXT NOT NULL, named_by INTEGER NOT NULL, picture BLOB);
CREATE TABLE fingerprints (
	app INTEGER NOT NULL REFERENCES apps, fingerprint TEXT NOT NULL, screen INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE,
	PRIMARY KEY (app, fingerprint));
CREATE TABLE aliases (screen INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE, alias TEXT NOT NULL, PRIMARY KEY (screen, alias));
CREATE TABLE sightings (
	screen INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE, build INTEGER NOT NULL REFERENCES builds,
	start INTEGER NOT NULL, PRIMARY KEY (screen, build));
CREATE TABLE controls (
	screen INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE, build INTEGER NOT NULL REFERENCES builds, key TEXT NOT NULL,
	role TEXT NOT NULL, label TEXT NOT NULL, locators TEXT NOT NULL, in_list INTEGER NOT NULL, tried INTEGER NOT NULL,
	PRIMARY KEY (screen, build, key));
CREATE TABLE routes (
	screen INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE, build INTEGER NOT NULL REFERENCES builds, steps TEXT NOT NULL,
	destination INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE, control TEXT NOT NULL,
	worked INTEGER NOT NULL, failed INTEGER NOT NULL, PRIMARY KEY (screen, build, steps));
CREATE TABLE hazards (
	screen INTEGER NOT NULL REFERENCES screens ON DELETE CASCADE, build INTEGER NOT NULL REFERENCES builds, control TEXT NOT NULL,
	kind TEXT NOT NULL, message TEXT NOT NULL, harm INTEGER NOT NULL, PRIMARY KEY (screen, build, control, kind));
CREATE INDEX routes_by_destination ON routes (destination);
CREATE INDEX fingerprints_by_screen ON fingerprints (screen);
`, `
CREATE TABLE visits (app INTEGER NOT NULL, case_key TEXT NOT NULL, visit TEXT NOT NULL, PRIMARY KEY (app, case_key));
`}

// Store is a project's maps. Several processes may have it open; each change is whole or absent.
type Store struct {
	db   *sql.DB
	path string
}

// Path is where the maps of the project in a folder are kept.
func Path(projectDir string) string { return filepath.Join(projectDir, ".artemis", "map.db") }

// Open opens a store, and makes it if there is none. One of a newer format is refused untouched.
func Open(path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(absolute), 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the map %s: %w", path, err)
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: fmt.Sprintf("_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)&_pragma=synchronous(1)", patience.Milliseconds()),
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, fmt.Errorf("cannot open the map %s: %w", path, err)
	}
	db.SetMaxOpenConns(1)
	s := &Store{db: db, path: path}
	if err := s.prepare(); err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot open the map %s: %w", path, err)
	}
	return s, nil
}

// Close lets the store go.
func (s *Store) Close() error { return s.db.Close() }

type querier interface {
	QueryRow(query string, args ...any) *sql.Row
}

func formatOf(db querier) (version int, err error) {
	if err = db.QueryRow("PRAGMA user_version").Scan(&version); err == nil && version > len(migrations) {
		err = fmt.Errorf("it has format %d, and this release reads up to %d: %w", version, len(migrations), ErrNewer)
	}
	return version, err
}

func (s *Store) prepare() error {
	if version, err := formatOf(s.db); err != nil || version == len(migrations) {
		return err
	}
	// SQLite does not wait for another process while it changes the kind of journal.
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		_, err := s.db.Exec("PRAGMA journal_mode = WAL")
		if refusal, ok := errors.AsType[*sqlite.Error](err); ok && refusal.Code()&0xff == sqlite3.SQLITE_BUSY && time.Now().Before(deadline) {
			continue
		} else if err != nil {
			return err
		}
		return s.transact(migrate)
	}
}

func migrate(t *txn) {
	version, err := formatOf(t.tx) // another process may have been first
	if t.err = err; err == nil {
		for _, migration := range migrations[version:] {
			t.exec(migration)
		}
		t.exec(fmt.Sprint("PRAGMA user_version = ", len(migrations)))
	}
}

// txn is a transaction that does nothing more after its first error.
type txn struct {
	tx  *sql.Tx
	err error
}

func (s *Store) transact(work func(*txn)) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	t := &txn{tx: tx}
	if work(t); t.err != nil {
		return errors.Join(t.err, tx.Rollback())
	}
	return tx.Commit()
}

// use is transact with the store named in its error.
func (s *Store) use(work func(*txn)) error {
	if err := s.transact(work); err != nil {
		return fmt.Errorf("the map %s: %w", s.path, err)
	}
	return nil
}

func (t *txn) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *txn) exec(query string, args ...any) {
	if t.err == nil {
		_, t.err = t.tx.Exec(query, args...)
	}
}

// id gives the one number that a query selects, or 0 when it selects nothing.
func (t *txn) id(query string, args ...any) (id int64) {
	t.each(query, args, []any{&id}, func() {})
	return id
}

// each scans every row that a query selects into the columns, and then calls use.
func (t *txn) each(query string, args, columns []any, use func()) {
	if t.err != nil {
		return
	}
	rows, err := t.tx.Query(query, args...)
	if t.err = err; err != nil {
		return
	}
	defer rows.Close()
	for t.err == nil && rows.Next() {
		if t.err = rows.Scan(columns...); t.err == nil {
			use()
		}
	}
	t.fail(rows.Err())
}

// Apps lists those that have a map, the last added to first.
func (s *Store) Apps() (apps []App, err error) {
	err = s.use(func(t *txn) {
		var app App
		const query = "SELECT a.name, a.platform FROM apps a JOIN builds b ON b.app = a.id GROUP BY a.id ORDER BY max(b.seen) DESC"
		t.each(query, nil, []any{&app.Name, &app.Platform}, func() { apps = append(apps, app) })
	})
	return apps, err
}

// Map is the map of one app.
type Map struct {
	App   App
	store *Store
}

// Map gives an app's map, which is empty until something is added to it.
func (s *Store) Map(app App) *Map { return &Map{App: app, store: s} }

func (m *Map) appID(t *txn) int64 {
	return t.id("SELECT id FROM apps WHERE name = ? AND platform = ?", m.App.Name, m.App.Platform)
}

// screenID gives the row of the screen that has a fingerprint, or 0.
func screenID(t *txn, app int64, fingerprint string) int64 {
	return t.id("SELECT screen FROM fingerprints WHERE app = ? AND fingerprint = ?", app, fingerprint)
}

// knownScreen is screenID for a screen that must be there.
func knownScreen(t *txn, app int64, fingerprint string) int64 {
	id := screenID(t, app, fingerprint)
	if id == 0 {
		t.fail(fmt.Errorf("it has no screen %q", fingerprint))
	}
	return id
}
