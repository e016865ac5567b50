package sound

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quiet(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// quietDriver keeps ALSA from printing a dozen lines of its own when there is no device.
func quietDriver() { C.quiet() }
