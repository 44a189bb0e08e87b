package explorer

import "net/http"

func (e *explorer) crawls(w http.ResponseWriter, r *http.Request) error {
	crawls, err := e.Store.Crawls(r.Context())
	if err != nil {
		return err
	}
	return e.render(w, page{Template: "crawls", Title: "Crawls", Section: "crawls", Data: crawls})
}
