void fail() { throw 1; }
void promise() noexcept { fail(); }
int main() { try { promise(); } catch (...) {} }
