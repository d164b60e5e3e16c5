// The extension module, wordlace._native. _native.pyi documents each name.
#include "module.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <array>

#include "deadline.hpp"
#include "simd.hpp"

namespace nb = nanobind;
using namespace wordlace;

namespace {

void check_signals() {
  const nb::gil_scoped_acquire locked;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void make_deadline(Deadline* self, double seconds) { new (self) Deadline(seconds, check_signals); }

// Python sees a kernel's OutOfTime as the package's own error. Other exceptions pass through.
void raise_out_of_time(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const OutOfTime&) {
    const nb::object error = nb::module_::import_("wordlace.errors").attr("OutOfTimeError");
    PyErr_SetNone(error.ptr());
  }
}

nb::bytes compile_table(std::string_view text, const Buffer& scores) {
  const auto buffer = WordTable::compile(text, {scores.data(), scores.size()});
  return nb::bytes(buffer.data(), buffer.size());
}

}  // namespace

NB_MODULE(_native, module) {
  // Tables live in caches until exit, which nanobind would report as a leak.
  nb::set_leak_warnings(false);

  module.def("instruction_set", [] {
    return std::array{"portable", "avx2", "avx512"}[static_cast<int>(instruction_set())];
  });
  module.def("compile_table", compile_table);

  nb::register_exception_translator(raise_out_of_time);
  nb::class_<Deadline>(module, "Deadline")
      .def("__init__", make_deadline, nb::arg("seconds"))
      .def_prop_ro("seconds_left", &Deadline::seconds_left)
      .def("cancel", &Deadline::cancel)
      .def_prop_ro("missed", &Deadline::missed)
      .def_prop_ro("states", &Deadline::states);

  nb::class_<BufferedTable>(module, "WordTable")
      .def(nb::init<Buffer>())
      .def("__reduce__",
           [](const BufferedTable& self) {
             const nb::bytes bytes(self.buffer.data(), self.buffer.size());
             return nb::make_tuple(nb::type<BufferedTable>(), nb::make_tuple(bytes));
           })
      .def("__len__", [](const BufferedTable& self) { return self.words.size(); })
      .def("text", [](const BufferedTable& self) { return self.words.text(); })
      .def("scores",
           [](const BufferedTable& self) {
             return nb::bytes(self.words.scores().data(), self.words.size());
           })
      .def("score",
           [](const BufferedTable& self, std::string_view word) { return self.words.score(word); });

  boxed::bind(module);
  crossword::bind(module);
  crossword::bind_design(module);
}
