# Untested: no container engine runs where this project is built. docs/deployment.md has the steps that are tested.
FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

RUN useradd --create-home builder && install -d -o builder /data
USER builder
WORKDIR /data
ENV ONTOLOGY_BUILDER_HOME=/data/workspace
# Fetched now, so that workers need no network.
RUN python -c "from relations.language.parsers.spacy_model import model_folder; model_folder()"

EXPOSE 8000
ENTRYPOINT ["ontology-builder"]
CMD ["serve", "--host", "0.0.0.0"]
