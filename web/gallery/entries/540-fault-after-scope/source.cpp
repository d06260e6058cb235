struct Guard { ~Guard(); };

void f(int *p) {
  Guard outer;
  { Guard inner; }
  *p = 1; // Under /EHa a fault here should destroy outer, but does not.
}
