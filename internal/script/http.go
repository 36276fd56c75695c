package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
)

const mostResponse = 16 << 20

// request makes one HTTP request for a script. form is nil unless the body is a multipart form.
func (in *Interpreter) request(method, address, body string, headers, form map[string]string) (map[string]any, error) {
	content, contentType := bytes.NewBufferString(body), ""
	if form != nil {
		content, contentType = multipartForm(form)
	}
	request, err := http.NewRequestWithContext(in.ctx, strings.ToUpper(method), address, content)
	if err != nil {
		return nil, withoutAddress(err)
	}
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, withoutAddress(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, mostResponse+1))
	if err != nil {
		return nil, err
	} else if len(answer) > mostResponse {
		return nil, fmt.Errorf("the response is larger than %d MB", mostResponse>>20)
	}
	answered := map[string]any{}
	for name, values := range response.Header {
		answered[strings.ToLower(name)] = strings.Join(values, ",")
	}
	return map[string]any{"ok": response.StatusCode/100 == 2, "status": response.StatusCode, "body": string(answer), "headers": answered}, nil
}

func multipartForm(fields map[string]string) (content *bytes.Buffer, contentType string) {
	content = &bytes.Buffer{}
	writer := multipart.NewWriter(content)
	for name, value := range fields {
		_ = writer.WriteField(name, value) // a buffer takes all that it is given
	}
	_ = writer.Close()
	return content, writer.FormDataContentType()
}

// withoutAddress drops the URL from an error, since its query may hold a key.
func withoutAddress(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the request failed: %w", failed.Err)
	}
	return err
}
