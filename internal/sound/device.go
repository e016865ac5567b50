package sound

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// device is the process's one connection to the sound system; oto allows no second.
type device struct {
	context *oto.Context
	mu      sync.Mutex
	users   int
}

var openDevice = sync.OnceValues(func() (*device, error) {
	quietDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency()})
	if err == nil {
		<-ready
		err = context.Err()
	}
	if err != nil {
		return nil, errors.New("no sound device could be opened")
	}
	return &device{context: context}, nil
})

// latency is longer in a browser, where the samples are mixed on the game's own thread, between frames.
func latency() time.Duration {
	if runtime.GOOS == "js" {
		return 70 * time.Millisecond
	}
	return 30 * time.Millisecond
}

// AwaitFirstClick opens the device before any sound needs it. A browser grants that at the next
// click or key, and a game's first sound may come long after one.
func AwaitFirstClick() { go openDevice() }

func connect(samples io.Reader) (disconnect func(), err error) {
	d, err := openDevice()
	if err != nil {
		return nil, err
	}
	if err := d.use(1); err != nil {
		return nil, err
	}
	player := d.context.NewPlayer(samples)
	player.SetBufferSize(8 * int((latency()+10*time.Millisecond)*sampleRate/time.Second))
	player.Play()
	return func() {
		player.Pause()
		_ = d.use(-1) // if it cannot rest, it only costs a little time
	}, nil
}

// use counts a user in or out, and lets the device rest while there is none.
func (d *device) use(change int) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.users += change; d.users == 0 {
		return d.context.Suspend()
	}
	return d.context.Resume()
}
