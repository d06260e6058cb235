; What is no part of a function is told why it is left out.
@secret = private constant x86_fp80 0xK3FFF8000000000000000
@public = constant x86_fp80 0xK3FFF8000000000000000
@foreign_label = constant ptr blockaddress(@declared, %next)

declare void @declared()

define ptr @uses_secret() {
  ret ptr @secret
}

define ptr @uses_public() {
  ret ptr @public
}
