struct Guard { Guard(); ~Guard(); };
struct Stream { virtual int read(); virtual void close(); };
struct Device { int id; Stream *input; virtual Stream *open(int); virtual bool ready(); };
struct File : Stream { File(); };
Device *device();
void step(int);
struct Pump { int rounds; Device *source; Stream *sink; void run(); };
void Pump::run() {
  Guard g;
  if (source->ready()) {
    Stream *stream = source->open(3);
    if (stream && stream->read() == -1) { Guard a; stream->close(); }
  }
  if (rounds == 6) sink->close();
  device()->input->close();
  Stream *file = new File;
  if (file->read() > 9) step(1);
}
