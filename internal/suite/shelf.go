package suite

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
)

// shelf lends out the steps and locks of flows, and holds each in memory only from its first
// case to its last. It is safe for concurrent use.
type shelf struct {
	record bool // every entry is made anew

	mu       sync.Mutex
	unfolded map[*flow.Flow]*flow.Flow // by the folded flow
	books    map[*flow.Flow]*runner.Book
	due      map[*flow.Flow]int // how many cases are still to use it
}

func newShelf(record bool) *shelf {
	return &shelf{record: record, unfolded: map[*flow.Flow]*flow.Flow{}, books: map[*flow.Flow]*runner.Book{}, due: map[*flow.Flow]int{}}
}

func (s *shelf) read(f *flow.Flow) (*lock.Lock, error) {
	l, err := project.ReadLock(f.File)
	if err != nil && (!s.record || errors.Is(err, lock.ErrNewer)) {
		return nil, flow.Faults{project.LockFault(f.File, err)}
	} else if err != nil {
		l = &lock.Lock{}
	}
	return l, nil
}

// reserve says that one more case will borrow these flows' books.
func (s *shelf) reserve(flows []*flow.Flow) {
	for _, f := range flows {
		s.due[f]++
	}
}

// unfold gives all the cases of a flow the same steps, which their book points to.
func (s *shelf) unfold(f *flow.Flow) *flow.Flow {
	if f.Folded == nil {
		return f
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unfolded[f] == nil {
		s.unfolded[f] = project.Unfold(f)
	}
	return s.unfolded[f]
}

// borrow gives the books of flows that are not folded.
func (s *shelf) borrow(flows []*flow.Flow) (map[*flow.Flow]*runner.Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	books := map[*flow.Flow]*runner.Book{}
	for _, f := range flows {
		if s.books[f] == nil {
			l, err := s.read(f)
			if err != nil {
				return nil, err
			}
			s.books[f] = runner.NewBook(f, l, s.record)
		}
		books[f] = s.books[f]
	}
	return books, nil
}

// giveBack ends a case's reservation, and with write stores what the books have learned.
func (s *shelf) giveBack(flows []*flow.Flow, write bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var faults []error
	for _, f := range flows {
		whole := cmp.Or(s.unfolded[f], f)
		if book := s.books[whole]; book != nil && write {
			faults = append(faults, store(f, book))
		}
		if s.due[f]--; s.due[f] <= 0 {
			delete(s.books, whole)
			delete(s.unfolded, f)
			delete(s.due, f)
		}
	}
	return errors.Join(faults...)
}

func store(f *flow.Flow, book *runner.Book) error {
	if !book.HasChanges() {
		return nil
	}
	// A run on another platform may have written the file meanwhile.
	if onDisk, err := project.ReadLock(f.File); errors.Is(err, lock.ErrNewer) {
		return project.LockFault(f.File, err)
	} else if err == nil {
		book.Adopt(onDisk)
	}
	text, err := book.Changes()
	if err == nil {
		err = project.WriteFile(project.LockPath(f.File), text)
	}
	if err != nil {
		return fmt.Errorf("the lock of %s could not be written: %w", f.File, err)
	}
	return nil
}
