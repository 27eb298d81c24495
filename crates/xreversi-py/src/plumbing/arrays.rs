//! NumPy arrays as slices, checked before anything is read or written.

use numpy::ndarray::ArrayViewD;
use numpy::prelude::*;
use numpy::{Element, PyArrayDescr, PyArrayDyn, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use numpy::{PyUntypedArray, dtype};
use pyo3::PyClass;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::plumbing::errors::{bad_type, bad_value};

/// What the planes of an observation are made of.
#[derive(Clone, Copy)]
pub enum PlaneType {
    Bytes,
    Floats,
}

impl PlaneType {
    pub fn of(given: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(given) = given else { return Ok(Self::Bytes) };
        let (py, given) = (given.py(), PyArrayDescr::new(given.py(), given)?);
        let mut known = [Self::Bytes, Self::Floats].into_iter();
        let found = known.find(|known| given.is_equiv_to(&known.dtype(py)));
        found.ok_or_else(|| bad_value(format!("dtype is {given}, but it must be uint8 or float32")))
    }

    pub fn dtype(self, py: Python) -> Bound<PyArrayDescr> {
        match self {
            Self::Bytes => dtype::<u8>(py),
            Self::Floats => dtype::<f32>(py),
        }
    }
}

/// The arrays that a call fills: new ones, or those that the caller gave as `out`.
pub struct Outputs<'py> {
    py: Python<'py>,
    given: Option<Bound<'py, PyTuple>>,
}

impl<'py> Outputs<'py> {
    pub fn new(py: Python<'py>, out: Option<&Bound<'py, PyAny>>, len: usize) -> PyResult<Self> {
        let Some(out) = out else { return Ok(Self { py, given: None }) };
        match out.cast::<PyTuple>() {
            Ok(given) if given.len() == len => Ok(Self { py, given: Some(given.clone()) }),
            _ => Err(PyTypeError::new_err(format!("out must be a tuple of {len} arrays"))),
        }
    }

    pub fn get<T: Element>(
        &self,
        (index, name): (usize, &str),
        shape: &[usize],
    ) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = self.py;
        let array = match &self.given {
            Some(given) => given.get_item(index)?,
            // Unlike the constructors of rust-numpy, it raises when memory is short.
            None => EMPTY.import(py, "numpy", "empty")?.call1((shape, dtype::<T>(py)))?,
        };
        let Ok(untyped) = array.cast::<PyUntypedArray>() else {
            return Err(bad_type(&format!("the {name} in out must be an array"), &array));
        };
        check_shape(untyped, name, shape)?;
        let Ok(typed) = array.cast::<PyArrayDyn<T>>() else {
            let (wanted, given) = (dtype::<T>(py), untyped.dtype());
            let message = format!("the {name} in out must have dtype {wanted}, not {given}");
            return Err(PyTypeError::new_err(message));
        };
        if !typed.is_c_contiguous() || !typed.is_aligned() {
            return Err(bad_value(format!("the {name} in out must be C-contiguous and aligned")));
        }
        typed.try_readwrite().map_err(|_| {
            bad_value(format!("the {name} in out is read-only, or shares its memory with another"))
        })
    }
}

/// A read-only array of this `shape` on values that `owner` holds, which it keeps alive. A copy
/// would make `games.actions[i]` take as long as all the games.
#[expect(unsafe_code, reason = "rust-numpy has no safe way to lend memory")]
pub fn view<'py, O, T: Element>(
    owner: &Bound<'py, O>,
    values: fn(&O) -> &[T],
    shape: &[usize],
) -> Bound<'py, PyAny>
where
    O: PyClass<Frozen = True> + Sync,
{
    let values = ArrayViewD::from_shape(shape, values(owner.get())).expect("the shape is theirs");
    // SAFETY: the owner is frozen and has no cells, so its values never change or move while it lives.
    let array = unsafe { PyArrayDyn::borrow_from_array(&values, owner.clone().into_any()) };
    array
        .getattr("flags")
        .and_then(|flags| flags.setattr("writeable", false))
        .expect("any array can be made read-only");
    array.into_any()
}

/// Whatever `numpy.asarray` takes, of any integer type and any strides.
pub fn integers<'py>(
    given: &Bound<'py, PyAny>,
    name: &str,
    shape: &[usize],
) -> PyResult<PyReadonlyArrayDyn<'py, i64>> {
    converted(given, name, shape, ("integers", b"iu"))
}

/// Likewise, of any floating-point type.
pub fn floats<'py>(
    given: &Bound<'py, PyAny>,
    name: &str,
    shape: &[usize],
) -> PyResult<PyReadonlyArrayDyn<'py, f32>> {
    converted(given, name, shape, ("floats", b"f"))
}

fn converted<'py, T: Element>(
    given: &Bound<'py, PyAny>,
    name: &str,
    shape: &[usize],
    (wanted, kinds): (&str, &[u8]),
) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let array: Bound<PyUntypedArray> =
        AS_ARRAY.import(py, "numpy", "asarray")?.call1((given,))?.cast_into()?;
    check_shape(&array, name, shape)?;
    if !kinds.contains(&array.dtype().kind()) && !array.is_empty() {
        let given = array.dtype();
        return Err(PyTypeError::new_err(format!("the {name} must be {wanted}, not {given}")));
    }
    let ready = match array.cast::<PyArrayDyn<T>>() {
        Ok(typed) if typed.is_c_contiguous() && typed.is_aligned() => typed.clone(),
        _ => array.call_method1("astype", (dtype::<T>(py), "C"))?.cast_into()?,
    };
    ready.try_readonly().map_err(bad_value)
}

fn check_shape(array: &Bound<PyUntypedArray>, name: &str, shape: &[usize]) -> PyResult<()> {
    if array.shape() == shape {
        return Ok(());
    }
    let (wanted, given) = (PyTuple::new(array.py(), shape)?, array.getattr("shape")?);
    Err(bad_value(format!("the {name} must have shape {wanted}, not {given}")))
}
