package ios

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	projectVariable = "ARTEMIS_WDA_PROJECT"
	runnerBundle    = "com.facebook.WebDriverAgentRunner.xctrunner"
	runnerStartTime = 2 * time.Minute
	agentFix        = `Run "npm install appium-webdriveragent", and set ` + projectVariable + " to node_modules/appium-webdriveragent."
)

// startAgent starts WebDriverAgent on ports of its own. It has no authentication, so it listens on loopback only.
func (s *simulator) startAgent(ctx context.Context) (*w3c.Client, error) {
	project, err := s.agentProject(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w. %s", err, agentFix)
	}
	ports, err := freePorts(2)
	if err != nil {
		return nil, err
	}
	server, err := newClient("http://127.0.0.1:" + ports[0])
	if err != nil {
		return nil, err
	}
	env := []string{"USE_IP=127.0.0.1", "USE_PORT=" + ports[0], "MJPEG_SERVER_PORT=" + ports[1]}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	limit := remote.StartTime
	if project != "" {
		s.buildAgent(project, env, fail)
	} else if limit, err = runnerStartTime, s.launchRunner(ctx, env); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		if _, err := status(ctx, server); err == nil {
			return server, nil
		}
		if remote.Pause(ctx) != nil {
			return nil, fmt.Errorf("WebDriverAgent did not start on %s: %w", s.Name, context.Cause(ctx))
		}
	}
}

// agentProject gives the Xcode project to build, or "" when the simulator's installed runner is to be used.
func (s *simulator) agentProject(ctx context.Context) (string, error) {
	project := s.options.Getenv(projectVariable)
	if project == "" {
		if _, err := s.do(ctx, "get_app_container", runnerBundle, "app"); err != nil {
			return "", errors.Join(ctx.Err(), fmt.Errorf("WebDriverAgent is not installed on %s", s.Name))
		}
		return "", nil
	}
	project, err := filepath.Abs(project)
	if err != nil {
		return "", err
	}
	if filepath.Ext(project) != ".xcodeproj" {
		project = filepath.Join(project, "WebDriverAgent.xcodeproj")
	}
	if _, err := os.Stat(project); err != nil {
		return "", fmt.Errorf("%s names no project: %w", projectVariable, err)
	}
	return project, nil
}

// buildAgent leaves xcodebuild running, as WebDriverAgent is a test that never ends. If it does end, failed is told.
func (s *simulator) buildAgent(project string, env []string, failed func(error)) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, err := s.options.Run(ctx, Command{Endless: true, Env: env, Args: []string{
			"xcodebuild", "build-for-testing", "test-without-building", "-project", project, "-scheme", "WebDriverAgentRunner",
			"-destination", "id=" + s.UDID, "CODE_SIGNING_ALLOWED=NO", "GCC_TREAT_WARNINGS_AS_ERRORS=0", "COMPILER_INDEX_STORE_ENABLE=NO",
		}})
		failed(errors.Join(errors.New("xcodebuild ended"), err))
	}()
	s.stopAgent = func() error {
		cancel()
		<-ended
		return nil
	}
}

func (s *simulator) launchRunner(ctx context.Context, env []string) error {
	command := simctl("launch", "--terminate-running-process", s.UDID, runnerBundle)
	for _, setting := range env {
		command.Env = append(command.Env, "SIMCTL_CHILD_"+setting)
	}
	s.stopAgent = func() error {
		ctx, cancel := context.WithTimeout(context.Background(), remote.CloseTime)
		defer cancel()
		_, err := s.do(ctx, "terminate", runnerBundle)
		return err
	}
	if _, err := s.options.Run(ctx, command); err != nil {
		return fmt.Errorf("cannot start the installed WebDriverAgent: %w. %s", err, agentFix)
	}
	return nil
}

func freePorts(count int) ([]string, error) {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, fmt.Errorf("no port is free for WebDriverAgent: %w", err)
		}
		defer listener.Close() // held until all are chosen, so that they differ
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}
