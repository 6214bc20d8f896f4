// The dsh-hello plugin for DeepSeek Harness.
package main

import (
	"context"
	"fmt"
)

//go:generate dshgen generate

func main() {
	Serve(func(config Config, _ Host) (Plugin, error) {
		return greeter{config}, nil
	})
}

type greeter struct{ config Config }

func (g greeter) GreetTool(_ context.Context, _ Session, args GreetArgs) (string, error) {
	return fmt.Sprintf("%s, %s!", g.config.Greeting, args.Name), nil
}
