// Package chromiumtest finds the browser that tests load pages in, and keeps it off the network.
package chromiumtest

import (
	"os"
	"os/exec"
	"testing"
)

// Path skips the test without Chromium, or fails it if REQUIRE_CHROMIUM is set.
func Path(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("REQUIRE_CHROMIUM") != "" {
		t.Fatal("Chromium is not on PATH")
	}
	t.Skip("Chromium is not on PATH, so no page is loaded in a browser")
	return ""
}

// Flags start it headless, and let it reach only 127.0.0.1.
func Flags() []string {
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--no-proxy-server",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		// Half the cost of a page would go to toolbars that nobody sees, and to messages between processes.
		"--kiosk", "--window-size=400,300", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2",
		"--disable-features=Translate,OptimizationHints,AutofillServerCommunication,MediaRouter,PaintHolding,RenderDocument," +
			"SpareRendererForSitePerProcess,InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // it refuses to start otherwise
	}
	return flags
}
