int parse(int text);
void report(int code);

int parse_or_zero(int text) {
  try {
    return parse(text);
  } catch (int code) {
    report(code);
  } catch (...) {
    report(-1);
  }
  return 0;
}
